//! Reads moves, modifiers, reactions and conditions: finds each one's plugin, deserializes its
//! parameters, and calls its `prepare`.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::faults::{Faults, ReadError, all_read, unknown_word};
use super::reader::TreeReader;
use super::registry::{Family, Make, Maker, Registry};
use super::scope::NameScope;
use super::tree::{Node, Value, ticked};
use super::unused;
use crate::diagnostic::{Diagnostic, ErrorKind, Span, closest};
use crate::formats::notation::Template;
use crate::model::plugins::Sequence;
use crate::model::{
    Footprint, Formula, Kind, ModifierEntry, MoveEntry, MoveRule, Pieces, Plugin, Reaction, Requirement,
    Uses, Watcher,
};

/// The fields that the engine reads itself, whatever the plugin.
const MOVE_FIELDS: &[&str] = &["name", "cost", "when", "notation"];
const REACTION_FIELDS: &[&str] = &["name", "cost", "when", "run", "scan", "at_start"];
const MODIFIER_FIELDS: &[&str] = &["name", "piece", "when"];
const CONNECTIVES: [&str; 3] = ["All", "Any", "Not"];

/// Reads rules one by one. A method gives `None` only once it has reported why.
pub(super) struct Preparer<'a> {
    registry: &'a Registry,
    faults: &'a Faults,
    pub uses: Uses<'a>,
    /// Whether the board and the pieces were read without fault. If not, no plugin is prepared, as its
    /// complaints would only follow from the earlier fault.
    sound: bool,
    /// The first plugin that asked how much a piece is carrying.
    pub load_user: Option<Span>,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Preparer<'a> {
    pub fn new(registry: &'a Registry, faults: &'a Faults, uses: Uses<'a>, sound: bool) -> Self {
        Self { registry, faults, uses, sound, load_user: None, warnings: Vec::new() }
    }

    fn scope(&self) -> NameScope<'_> {
        NameScope { catalog: self.uses.catalog, faults: self.faults }
    }

    /// Removes and reads a field that isn't the plugin's. A faulty one is reported, and counts as left out.
    fn common<T: DeserializeOwned>(&self, rule: &mut Node, field: &str) -> Option<T> {
        self.scope().read::<Option<T>>(&rule.take_field(field)?)?
    }

    /// A rule's `name`, or else its plugin's.
    fn name(&self, rule: &mut Node) -> String {
        self.common(rule, "name").unwrap_or_else(|| rule.head().unwrap_or_default().to_owned())
    }

    fn when(&mut self, rule: &mut Node) -> Option<Requirement> {
        self.requirement(&rule.take_field("when").filter(|node| !node.is_none())?)
    }

    /// As [`when`](Self::when), where "mover" may be named.
    fn when_for_mover(&mut self, rule: &mut Node) -> Option<Requirement> {
        self.uses.catalog.allow_mover(self.faults.is_format_2(&rule.span));
        let when = self.when(rule);
        self.uses.catalog.allow_mover(false);
        when
    }

    pub fn move_rule(&mut self, mut rule: Node) -> Option<(MoveEntry, Option<Template>)> {
        let template = self.common(&mut rule, "notation");
        Some((self.move_entry(rule, 1, MOVE_FIELDS)?, template))
    }

    pub fn reaction(&mut self, mut rule: Node) -> Option<Reaction> {
        let run = self.common(&mut rule, "run").unwrap_or_default();
        let scan = self.common(&mut rule, "scan").unwrap_or_default();
        let at_start =
            self.faults.is_format_2(&rule.span).then(|| self.common(&mut rule, "at_start")).flatten();
        self.uses.context.is_reaction = true;
        let rule = self.move_entry(rule, 0, REACTION_FIELDS);
        self.uses.context.is_reaction = false;
        rule.map(|rule| Reaction { at_start: at_start.unwrap_or(rule.footprint.at_start), rule, run, scan })
    }

    fn move_entry(
        &mut self,
        mut rule: Node,
        default_cost: u32,
        common: &'static [&str],
    ) -> Option<MoveEntry> {
        let name = self.name(&mut rule);
        let cost = self.common(&mut rule, "cost").unwrap_or(default_cost);
        let when = self.when_for_mover(&mut rule);
        let mut plugin = self.move_plugin(&rule, common)?;
        self.prepare(&rule, |uses| {
            plugin.prepare(uses)?;
            let has_mover = !plugin.movers().is_empty() && !plugin.is_tried_once();
            match when.as_ref().is_some_and(|when| when.names_mover) && !has_mover {
                true => Err("its `when` names \"mover\", but no one piece makes this move".into()),
                false => Ok(()),
            }
        })?;
        Some(MoveEntry { name, plugin: Arc::from(plugin), cost, when, footprint: self.footprint(&rule) })
    }

    fn move_plugin(&self, rule: &Node, common: &'static [&str]) -> Option<Box<dyn MoveRule>> {
        let Maker::Move(make) = self.maker(rule, Family::Move)? else { return None };
        if rule.head() != Some(Sequence::NAME) || self.is_foreign(rule) {
            return self.make(make, rule, common);
        }
        let mut own = rule.clone();
        let steps = own.take_field("steps");
        let steps = all_read(steps.iter().flat_map(Node::items).map(|step| self.move_plugin(step, &[])));
        let read: Make<Sequence> = |reader| reader.read().map(Box::new);
        Some(Box::new(
            self.make(read, &own, &["steps", "name", "cost", "when", "notation"])?.with_steps(steps?),
        ))
    }

    fn is_foreign(&self, rule: &Node) -> bool {
        rule.head().and_then(|name| self.registry.find(name)).is_none_or(|plugin| !plugin.is_built_in)
    }

    /// Its `pieces` are empty if the file names none.
    pub fn modifier(&mut self, mut rule: Node) -> Option<ModifierEntry> {
        let name = self.name(&mut rule);
        let pieces: Option<Pieces> = self.common(&mut rule, "piece");
        let when = self.when(&mut rule);
        let Maker::Modifier(make) = self.maker(&rule, Family::Modifier)? else { return None };
        let mut plugin = self.make(make, &rule, MODIFIER_FIELDS)?;
        self.prepare(&rule, |uses| {
            pieces.as_ref().map_or(Ok(()), |pieces| uses.needs_some("piece", pieces))?;
            uses.context.pieces = pieces.clone().unwrap_or_default().0;
            plugin.prepare(uses)
        })?;
        let pieces = pieces.unwrap_or_default().0;
        let (names, takes_pieces) = (unused::kinds_named(&rule, self.uses.catalog), self.uses.takes_pieces);
        self.uses.watchers.push(Watcher { name: name.clone(), pieces: pieces.clone(), names, takes_pieces });
        Some(ModifierEntry {
            name,
            plugin: Arc::from(plugin),
            pieces,
            when,
            footprint: self.footprint(&rule),
        })
    }

    /// An entry of `forbid`. Its `name` is only checked: it is there for `remove` and for replacing.
    pub fn forbidden(&mut self, mut condition: Node) -> Option<Requirement> {
        self.name(&mut condition);
        self.requirement(&condition)
    }

    pub fn requirement(&mut self, condition: &Node) -> Option<Requirement> {
        let mut names_mover = false;
        condition.walk(&mut |node| {
            names_mover |= node.text().is_some_and(|it| it.split('+').any(|it| it.trim() == "mover"))
        });
        names_mover &= self.uses.catalog.find("mover") == Some(Kind::MOVER);
        Some(Requirement { formula: self.formula(condition)?, text: condition.to_string(), names_mover })
    }

    /// A condition: a plugin, or `All`, `Any` or `Not` of others. A bare list means `All`.
    fn formula(&mut self, node: &Node) -> Option<Formula> {
        let parts = match &node.value {
            Value::List(parts) => return self.formulas(node, parts).map(Formula::All),
            Value::Tuple(_, parts) if parts.len() == 1 => parts[0].items(),
            Value::Tuple(_, parts) => parts,
            _ => &[][..],
        };
        match (node.head(), parts) {
            (Some("All"), _) => self.formulas(node, parts).map(Formula::All),
            (Some("Any"), _) => self.formulas(node, parts).map(Formula::Any),
            (Some("Not"), [part]) => Some(Formula::Not(Box::new(self.formula(part)?))),
            (Some("Not"), _) => {
                let fault = Diagnostic::at(ErrorKind::Value, &node.span, "`Not` takes one condition");
                self.faults.report(fault.with_help("for none of several, write `Not(Any([a, b]))`"));
                None
            }
            _ => {
                let Maker::Condition(make) = self.maker(node, Family::Condition)? else { return None };
                let mut plugin = self.make(make, node, &[])?;
                self.prepare(node, |uses| plugin.prepare(uses))?;
                Some(Formula::Plugin(Arc::from(plugin)))
            }
        }
    }

    fn formulas(&mut self, list: &Node, parts: &[Node]) -> Option<Vec<Formula>> {
        if parts.is_empty() {
            let fault = Diagnostic::at(ErrorKind::Missing, &list.span, "no conditions are listed here");
            self.faults.report(fault.with_help("write `All([a, b])` or `Any([a, b])`"));
            return None;
        }
        all_read(parts.iter().map(|part| self.formula(part)))
    }

    /// The maker of the plugin that a node names, if it is of this family.
    fn maker(&self, node: &Node, family: Family) -> Option<Maker> {
        let plugin = node.head().and_then(|name| self.registry.find(name));
        let maker = plugin.filter(|plugin| plugin.family() == family).map(|plugin| plugin.maker);
        if maker.is_none() {
            self.faults.report_with(|| self.no_such_plugin(node, family));
        }
        maker
    }

    fn no_such_plugin(&self, node: &Node, wanted: Family) -> Diagnostic {
        let connectives = CONNECTIVES.into_iter().map(|name| (name, Family::Condition));
        let all =
            self.registry.plugins().iter().map(|plugin| (plugin.name, plugin.family())).chain(connectives);
        let known: Vec<&str> =
            all.clone().filter(|&(_, family)| family == wanted).map(|(name, _)| name).collect();
        let Some(name) = node.head() else {
            let meant = node.text().and_then(|text| closest(text, known.iter().copied()));
            let help = meant.or(known.first().copied()).and_then(|name| self.example(name));
            return node.is_not(&format!("a {}", wanted.noun())).with_optional_help(help);
        };
        match all.clone().find(|&(other, _)| other == name) {
            Some((_, family)) => {
                let message = format!("`{name}` is a {}, not a {}", family.noun(), wanted.noun());
                Diagnostic::at(ErrorKind::Rules, &node.head_span(), message)
                    .with_help(format!("it belongs under {}", family.fields()))
            }
            None => unknown_word(wanted.noun(), name, &known).or_at(&node.head_span()),
        }
    }

    /// Deserializes a plugin. If a parameter is missing, the help is the plugin's own example.
    fn make<P: ?Sized>(&self, make: Make<P>, node: &Node, common: &'static [&str]) -> Option<Box<P>> {
        let scope = self.scope();
        let with_example = |problem| match problem {
            ReadError::Fault(fault) if fault.kind() == ErrorKind::Missing => {
                fault.with_optional_help(node.head().and_then(|name| self.example(name))).into()
            }
            other => other,
        };
        scope.attempt(node, || make(TreeReader::new(node, scope).past_name(common)).map_err(with_example))
    }

    fn example(&self, plugin: &str) -> Option<String> {
        self.registry.find(plugin).map(|plugin| format!("for example `{}`", plugin.example))
    }

    /// What the plugin that was just prepared has declared.
    fn footprint(&self, rule: &Node) -> Footprint {
        let mut is_foreign = self.is_foreign(rule);
        let mut check = |node: &Node| {
            is_foreign |=
                self.registry.find(node.head().unwrap_or_default()).is_some_and(|it| !it.is_built_in)
        };
        rule.field("steps").into_iter().for_each(|steps| steps.walk(&mut check));
        Footprint { is_foreign, ..self.uses.footprint.clone() }
    }

    /// Runs a plugin's `prepare`, and places its warnings and its refusal at `node`.
    fn prepare(&mut self, node: &Node, prepare: impl FnOnce(&mut Uses) -> Result<(), String>) -> Option<()> {
        if !self.sound {
            return None;
        }
        (self.uses.takes_pieces, self.uses.footprint) = Default::default();
        self.uses.context.is_format_2 = self.faults.is_format_2(&node.span);
        let prepared = prepare(&mut self.uses);
        let slip = self.uses.slip.take();
        self.warnings.extend(self.uses.warnings.drain(..).map(|(message, help)| {
            Diagnostic::at(ErrorKind::Rules, &node.span, message).with_help(help).into_warning()
        }));
        if self.uses.load_is_weighed() {
            self.load_user.get_or_insert_with(|| node.head_span());
        }
        let report =
            |why| {
                let message =
                    format!("{} can't be used like this: {why}", ticked(node.head().unwrap_or_default()));
                self.faults.report(slip.map_or_else(
                    || Diagnostic::at(ErrorKind::Rules, &node.span, message),
                    |it| node.slip(&it),
                ));
            };
        prepared.map_err(report).ok()
    }
}
