//! Turns a rule file into checked [`Rules`]: follows `extends`, then reads each field of the merged document.

use std::sync::Arc;

use super::chain::{self, BaseFinder, ChainLink};
use super::document::Document;
use super::entries::Preparer;
use super::faults::{Faults, all_read};
use super::instructions::Instructions;
use super::kinds::Declarations;
use super::scope::NameScope;
use super::tree::Node;
use super::{Registry, Rules, boards, format_2, looks, metrics, start, unused};
use crate::diagnostic::{Diagnostic, Error, ErrorKind, Source, Span, quoted};
use crate::formats::board::BoardLayout;
use crate::formats::looks::Looks;
use crate::formats::notation::{Notation, Style, Template};
use crate::model::{Catalog, Geometry, Kind, Mechanics, ModifierEntry, Uses};

/// These two limits bound tables that grow as metrics × moves and as modifiers × pieces.
const MAX_METRICS: usize = 64;
const MAX_MODIFIERS: usize = 1000;

impl Rules {
    /// Reads the text of a rule file. It may extend bundled rules; no file is ever opened.
    ///
    /// # Errors
    /// Every independent fault in the text.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Self::parse_with(&Source::new("rules", text), &Registry::default())
    }

    /// As [`parse`](Self::parse), with a named source and the plugins of this registry.
    ///
    /// # Errors
    /// As [`parse`](Self::parse).
    pub fn parse_with(source: &Source, registry: &Registry) -> Result<Self, Error> {
        let only_bundled = "rules that aren't in a file extend only bundled ones";
        let refuse = |_: &Source, name: &str| Err(format!("{only_bundled}; {}", chain::bundled_advice(name)));
        rules(ChainLink::text(source.clone()), source.name(), registry, &refuse)
    }

    /// As [`parse_with`](Self::parse_with), for a caller that holds the files that `extends` may name.
    ///
    /// `find` gets the name of the source that says `extends` and the text after that word, and gives
    /// the base file. It is not asked for a bundled name. Sources with the same name count as the same
    /// file, so to meet a name twice is a cycle.
    pub(crate) fn parse_extending(
        source: &Source,
        registry: &Registry,
        find: &dyn Fn(&str, &str) -> Option<Source>,
    ) -> Result<Self, Error> {
        let find = |from: &Source, name: &str| {
            find(from.name(), name).map(ChainLink::text).ok_or_else(|| chain::bundled_advice(name))
        };
        rules(ChainLink::text(source.clone()), source.name(), registry, &find)
    }
}

/// Reads a rule file and all that it extends. `default_name` is for rules that have no `name` field.
pub(super) fn rules(
    file: ChainLink,
    default_name: &str,
    registry: &Registry,
    find: BaseFinder,
) -> Result<Rules, Error> {
    let mut faults = Faults::default();
    let Some(document) = chain::load(file, find, &mut faults) else { return faults.finish(None) };
    let rules = Assembler { document: &document, registry, faults: &faults }.rules(default_name);
    faults.finish(rules)
}

/// Reads a document's fields. A method gives `None` only after it has reported a fault, and it reads as
/// much as it can first, so that one run shows every mistake.
#[derive(Clone, Copy)]
struct Assembler<'a> {
    document: &'a Document,
    registry: &'a Registry,
    faults: &'a Faults,
}

impl Assembler<'_> {
    fn rules(self, default_name: &str) -> Option<Rules> {
        let Self { document, faults, .. } = self;
        self.check_lengths()?;
        format_2::check(document, self.registry, faults);
        let kinds = Declarations::new(document, faults);
        let scope = NameScope { catalog: &kinds.catalog, faults };
        let name = document.name.as_ref().map_or(Some(default_name.to_owned()), |name| scope.read(name));
        document.description.iter().for_each(|text| drop(scope.read::<String>(text)));
        let style = document.notation.as_ref().map_or(Some(Style::default()), |style| scope.read(style));
        let layout = boards::layout(document, scope);
        let geometry = layout.as_ref().map(BoardLayout::geometry);
        let wraps = layout.as_ref().is_some_and(|layout| layout.wrap() != [false; 2]);
        let format = boards::format(document, layout, &kinds, faults);
        let looks = looks::settings(&document.looks, &document.head, format.as_ref(), scope);
        let (mechanics, templates, warnings) =
            self.mechanics(kinds.catalog.clone(), geometry.filter(|_| kinds.sound), wraps)?;
        let sensible_start = start::expectations(document, self.registry, faults, &mechanics, kinds.sound);
        let notation = Notation::new(mechanics.geometry, style?, templates).map_err(|why| {
            let span = document.notation.as_ref().map_or(&document.head, |notation| &notation.span);
            faults.report(Diagnostic::at(ErrorKind::Rules, span, why));
        });
        Some(Rules {
            name: name?,
            instructions: Arc::new(Instructions::new(
                document,
                self.registry,
                &mechanics,
                format.as_ref()?.layout().wrap(),
            )),
            looks: Arc::new(Looks::new(looks, &mechanics.catalog, format.as_ref()?)),
            format: Arc::new(format?.with_loose_picture(mechanics.reads.loose_picture)),
            notation: notation.ok()?,
            warnings: [warnings, unused::warnings(document, &mechanics, &kinds.spans)].concat(),
            sensible_start: sensible_start?,
            move_spans: document.moves.iter().map(|rule| rule.span.clone()).collect(),
            sources: document.sources.clone(),
            mechanics: Arc::new(mechanics),
        })
    }

    /// Reports the required fields that are missing. Gives `None` if a list is too long to go on.
    fn check_lengths(self) -> Option<()> {
        let document = self.document;
        let needed = [
            (document.moves.is_empty(), "moves", r#"moves: [Walk(piece: "player")]"#),
            (document.goal.is_none(), "goal", r#"goal: On("player", "exit")"#),
            (document.metrics.is_empty(), "metrics", r#"metrics: { "moves": () }"#),
        ];
        for (_, field, example) in needed.into_iter().filter(|&(missing, ..)| missing) {
            let fault =
                Diagnostic::at(ErrorKind::Missing, &document.head, format!("these rules have no `{field}`"));
            self.faults.report(fault.with_help(format!("add a line such as `{example}`")));
        }
        let (extra, what, limit) =
            match (document.metrics.get(MAX_METRICS), document.modifiers.get(MAX_MODIFIERS)) {
                (Some(metric), _) => (&metric.key, "metrics", MAX_METRICS),
                (_, Some(modifier)) => (modifier, "modifiers", MAX_MODIFIERS),
                _ => return Some(()),
            };
        let message = format!("there are too many {what}: the limit is {limit}");
        self.faults.report(Diagnostic::at(ErrorKind::Limit, &extra.span, message));
        None
    }

    /// Reads the moves, modifiers, reactions, conditions and metrics. Also gives each move's own notation,
    /// and the plugins' warnings. `geometry` is `None` if the board or the pieces are faulty.
    fn mechanics(
        self,
        mut catalog: Catalog,
        geometry: Option<Geometry>,
        wraps: bool,
    ) -> Option<(Mechanics, Vec<Option<Template>>, Vec<Diagnostic>)> {
        let Self { document, registry, faults } = self;
        let (sound, geometry) = (geometry.is_some(), geometry.unwrap_or(Geometry::Square));
        let mut preparer = Preparer::new(registry, faults, Uses::new(&mut catalog, geometry), sound);
        preparer.uses.wraps = wraps;
        // Modifiers come first, because a move may ask what they do while it is prepared.
        let modifiers = each(&document.modifiers, |rule| preparer.modifier(rule));
        let (moves, templates): (Vec<_>, Vec<_>) =
            each(&document.moves, |rule| preparer.move_rule(rule)).into_iter().map(Option::unzip).unzip();
        let reactions = each(&document.reactions, |rule| preparer.reaction(rule));
        let forbid = each(&document.forbid, |condition| preparer.forbidden(condition));
        let goal = document.goal.as_ref().and_then(|goal| preparer.requirement(goal));
        let (reads, load_user, warnings) = (preparer.uses.finish(), preparer.load_user, preparer.warnings);

        let metrics = metrics::read(document, &moves, geometry, NameScope { catalog: &catalog, faults });
        // What moves and what is collected is known only if every rule was understood.
        let (moves, mut modifiers, reactions) =
            (all_read(moves)?, all_read(modifiers)?, all_read(reactions)?);
        if !moves.is_empty() {
            self.aim_modifiers(&mut modifiers, &catalog);
        }
        self.check_load(load_user, &catalog);
        let (forbid, goal, metrics) = (all_read(forbid)?, goal?, all_read(metrics)?);
        let mechanics = Mechanics {
            geometry,
            catalog,
            moves,
            modifiers,
            reactions,
            forbid,
            goal,
            metrics,
            reads,
            memo: Default::default(),
        };
        Some((mechanics, all_read(templates)?, warnings))
    }

    /// A modifier acts on the steps of pieces. One that names no piece is applied to every piece that
    /// moves, and one whose pieces never move is an error.
    fn aim_modifiers(self, modifiers: &mut [ModifierEntry], catalog: &Catalog) {
        let moving: Vec<Kind> =
            catalog.iter().filter(|(_, info)| info.fate.moves).map(|(kind, _)| kind).collect();
        for (modifier, node) in modifiers.iter_mut().zip(&self.document.modifiers) {
            let why = match modifier.pieces.iter().find(|&&kind| !catalog[kind].fate.moves) {
                Some(&still) => format!("no rule moves {}", quoted(&catalog[still].name)),
                None if moving.is_empty() => "no rule moves any piece".into(),
                None => {
                    if modifier.pieces.is_empty() {
                        modifier.pieces.clone_from(&moving);
                    }
                    continue;
                }
            };
            let message = format!("a modifier acts on the steps of pieces, and {why}");
            let fault = Diagnostic::at(ErrorKind::Rules, &node.field("piece").unwrap_or(node).span, message);
            self.faults.report(fault.with_help("name a piece that moves, or remove the modifier"));
        }
    }

    /// Reports a plugin that asks how much is carried, if no rule ever picks anything up.
    fn check_load(self, load_user: Option<Span>, catalog: &Catalog) {
        if let Some(span) = load_user.filter(|_| catalog.iter().all(|(_, info)| !info.fate.collected)) {
            let message =
                format!("`{}` asks how much is carried, but no rule collects anything", span.text());
            let fault = Diagnostic::at(ErrorKind::Rules, &span, message);
            self.faults.report(fault.with_help("add a modifier that does, such as `Collect`"));
        }
    }
}

/// Reads every rule, whatever became of those before it.
fn each<T>(rules: &[Node], read: impl FnMut(Node) -> Option<T>) -> Vec<Option<T>> {
    rules.iter().cloned().map(read).collect()
}
