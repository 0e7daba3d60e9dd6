//! The rules in plain words, for someone who is to play and has never seen the rule file.
//!
//! Each rule is put into its plugin's `WORDS`. What those leave out, and all of a plugin that has none, is told
//! from its summary and the meanings of its parameters, so no rule and no parameter goes unmentioned.

use itertools::Itertools;
use serde::Serialize;

use super::document::Document;
use super::phrasing::{Phraser, spaced};
use super::registry::{PluginInfo, Registry};
use super::tree::{Node, Value};
use crate::model::{Join, Mechanics};

/// How to play a puzzle. Every text but the description is one or more whole sentences.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Instructions {
    /// The rule file's own `description`.
    pub description: Option<String>,
    pub goal: String,
    /// What the player may do.
    pub moves: Vec<String>,
    /// What else holds: modifiers, reactions, forbidden positions, and rims that meet.
    pub notes: Vec<String>,
    /// For each metric, how it counts, unless that is simply by the move.
    pub counting: Vec<Option<String>>,
}

/// The fields beside a plugin's own that say nothing to a player, or that are told apart.
const SHARED_FIELDS: [&str; 6] = ["name", "cost", "when", "notation", "run", "scan"];

struct Narrator<'a> {
    registry: &'a Registry,
    phraser: Phraser<'a>,
}

impl Instructions {
    /// The document must be free of faults.
    pub(super) fn new(
        document: &Document,
        registry: &Registry,
        mechanics: &Mechanics,
        wrap: [bool; 2],
    ) -> Self {
        let narrator = Narrator {
            registry,
            phraser: Phraser { catalog: &mechanics.catalog, geometry: mechanics.geometry },
        };
        let rules = |rules: &[Node], opening| rules.iter().map(|it| narrator.rule(it, opening)).collect_vec();
        let forbidden = |it| sentence(&format!("no move may end where {}", narrator.condition(it)));
        let goal = document.goal.iter().map(|goal| narrator.condition(goal)).join("");
        Self {
            description: document.description.as_ref().and_then(Node::text).map(Into::into),
            goal: sentence(&format!("you win when {goal}")),
            moves: rules(&document.moves, ""),
            notes: [rules(&document.modifiers, ""), rules(&document.reactions, "after each move, ")]
                .into_iter()
                .flatten()
                .chain(document.forbid.iter().map(forbidden))
                .chain(wrapping(wrap))
                .collect(),
            counting: (0..mechanics.metrics.len()).map(|metric| counting(mechanics, metric)).collect(),
        }
    }
}

fn wrapping(wrap: [bool; 2]) -> Option<String> {
    let rims = match wrap {
        [false, false] => return None,
        [true, false] => "its left and right sides",
        [false, true] => "its top and bottom",
        [true, true] => "its opposite sides",
    };
    Some(format!("The board wraps round: {rims} meet."))
}

const NOT: &str = "it is not so that ";

impl Narrator<'_> {
    fn rule(&self, rule: &Node, opening: &str) -> String {
        let mut text = format!("{opening}{}", self.plugin(rule));
        if rule.field("run").and_then(Node::head) == Some("UntilStill") {
            text += ", again and again";
        }
        if let Some(when) = rule.field("when").filter(|when| !when.is_none()) {
            let condition = self.condition(when);
            text += &match condition.strip_prefix(NOT).filter(|_| when.head() == Some("Not")) {
                Some(opposite) => format!(", unless {opposite}"),
                None => format!(", but only while {condition}"),
            };
        }
        let cost = rule.field("cost").filter(|cost| !cost.is_none());
        sentence(&text) + &cost.map(|cost| format!(" That costs {cost}.")).unwrap_or_default()
    }

    fn condition(&self, node: &Node) -> String {
        let (word, parts) = match (node.head(), &node.value) {
            (_, Value::List(parts)) => ("and", &parts[..]),
            (Some(head @ ("All" | "Any" | "Not")), Value::Tuple(_, parts)) => {
                let parts = if let [only] = &parts[..] { only.items() } else { parts };
                if head == "Not" {
                    return format!("{NOT}{}", parts.iter().map(|it| self.part(it)).join(""));
                }
                (if head == "All" { "and" } else { "or" }, parts)
            }
            _ => return self.plugin(node),
        };
        parts.iter().map(|part| self.part(part)).join(&format!(", {word} "))
    }

    /// A condition within another, in brackets if it has parts of its own.
    fn part(&self, node: &Node) -> String {
        let has_parts = matches!(node.head(), None | Some("All" | "Any"));
        if has_parts { format!("({})", self.condition(node)) } else { self.condition(node) }
    }

    /// One use of a plugin, as a clause.
    fn plugin(&self, node: &Node) -> String {
        let Some(plugin) = node.head().and_then(|name| self.registry.find(name)) else {
            return node.to_string();
        };
        let mut given = parameters(node, plugin);
        // A parameter may hold whole rules, as a sequence does.
        let value = |node: &Node| {
            let is_rule = |it: &Node| it.head().is_some_and(|name| self.registry.find(name).is_some());
            let rules = Some(node.items()).filter(|items| !items.is_empty() && items.iter().all(is_rule))?;
            Some(rules.iter().map(|rule| self.plugin(rule)).join("; then "))
        };
        let (text, told) = match plugin.words {
            "" => (clause(plugin.summary), Vec::new()),
            words => self.phraser.fill(words, &given, &value),
        };
        given.retain(|(name, _)| !told.contains(name) && !SHARED_FIELDS.contains(name));
        let gloss = |&(name, node): &(&str, &Node)| {
            let meaning = plugin.parameters.iter().find(|it| it.0 == name).map(|it| it.1);
            let meaning = meaning.map(|it| it.split([';', '(']).next().unwrap_or(it).trim());
            match (&node.value, meaning.and_then(|it| it.strip_prefix("true "))) {
                (Value::Bool(true), Some(effect)) => format!("it {effect}"),
                _ => {
                    let is_plain =
                        |it: &&str| !it.contains([':', '`', '"']) && !it.contains(char::is_uppercase);
                    let label = meaning.filter(is_plain).map_or_else(|| spaced(name), Into::into);
                    format!("{label}: {}", value(node).unwrap_or_else(|| self.phraser.value(node, "", "and")))
                }
            }
        };
        if given.is_empty() { text } else { format!("{text} ({})", given.iter().map(gloss).join("; ")) }
    }
}

/// The parameters that a rule gives, by name, less those that are switched off.
fn parameters<'a>(rule: &'a Node, plugin: &PluginInfo) -> Vec<(&'a str, &'a Node)> {
    let mut given: Vec<(&str, &Node)> = match &rule.value {
        Value::Tuple(_, items) => plugin.parameters.iter().map(|it| it.0).zip(items).collect(),
        _ => rule.entries().iter().map(|entry| (entry.name(), &entry.value)).collect(),
    };
    given.retain(|(_, node)| {
        !node.is_none() && !node.items().is_empty() && !matches!(node.value, Value::Bool(false))
    });
    given
}

fn counting(mechanics: &Mechanics, metric: usize) -> Option<String> {
    let said = mechanics.moves.iter().zip(&mechanics.metrics[metric].pricing).flat_map(|(rule, pricing)| {
        let name = spaced(&rule.name);
        let joined = match pricing.join {
            Join::Never => None,
            Join::Straight => Some(format!("one piece's {name}s in a straight line count as one move")),
            Join::AnyPath => {
                Some(format!("one piece's {name}s in a row count as one move, round corners too"))
            }
        };
        joined.into_iter().chain(pricing.flat.map(|cost| format!("each {name} costs {cost}")))
    });
    Some(said.unique().map(|it| sentence(&it)).join(" ")).filter(|text| !text.is_empty())
}

fn with_first(text: &str, change: fn(&str) -> String) -> String {
    let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    change(first) + rest
}

fn sentence(clause: &str) -> String {
    with_first(clause, str::to_uppercase) + "."
}

fn clause(sentence: &str) -> String {
    with_first(&sentence.trim_end_matches('.').replace('`', ""), str::to_lowercase)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Source;
    use crate::formats::rules::{Bundled, Rules};
    use crate::model::{Condition, Pieces, Plugin, Survey, Test};

    #[test]
    fn rules_read_as_sentences() {
        let told = Rules::parse(
            r#"Rules(extends: "sokoban", description: "Tidy up.", goal: Any(AllOn("box", "goal"), Not(NoneLeft("box"))),
                moves: Slide(piece: ["box", "player"], directions: Vertical, until: Blocked, cost: 3,
                    when: On("player", "goal")), modifiers: Barrier(at: "goal", when: Not(On("box", "goal"))))"#,
        );
        let told = told.unwrap().instructions;
        assert_eq!(told.description.as_deref(), Some("Tidy up."));
        assert_eq!(
            told.goal,
            "You win when every box is on a goal cell, or it is not so that no box is left."
        );
        assert_eq!(told.moves[1], "The player takes a step and pushes a box ahead.");
        assert_eq!(
            told.moves[2],
            "A box or the player slides up or down until something stops it, \
             but only while the player is on a goal cell. That costs 3."
        );
        assert!(
            format!("{told:?}").contains("pass a goal cell, unless a box is on a goal cell."),
            "{told:?}"
        );
        assert_eq!(told.counting, [None, Some("Each walk costs 0.".into())]);
    }

    #[test]
    fn a_plugin_without_words_is_told_from_its_help() {
        #[derive(serde::Deserialize)]
        struct Lucky {
            _piece: Pieces,
            _twice: bool,
        }
        impl Plugin for Lucky {
            const NAME: &str = "Lucky";
            const SUMMARY: &str = "A piece is in luck.";
            const PARAMETERS: &[(&str, &str)] = &[("_piece", "who is"), ("_twice", "true counts double")];
            const EXAMPLE: &str = "";
        }
        impl Condition for Lucky {
            fn test(&self, _: &Survey) -> Result<Test, String> {
                Ok(Test::constant(true))
            }
        }
        let file = Source::new("rules", r#"Rules(extends: "sokoban", goal: Lucky(["box", "player"], true))"#);
        let rules = Rules::parse_with(&file, Registry::default().add_condition::<Lucky>()).unwrap();
        let goal = "You win when a piece is in luck (who is: box and player; it counts double).";
        assert_eq!(rules.instructions.goal, goal);
    }

    #[test]
    fn no_bundled_rules_show_their_syntax() {
        for file in Bundled::all() {
            let told = Rules::load(file.short_name()).unwrap().instructions;
            for text in told.moves.iter().chain(&told.notes).chain([&told.goal]) {
                assert!(
                    !text.contains(['{', '}', '"', '`']) && !text.contains("  "),
                    "{}: {text}",
                    file.name
                );
            }
        }
    }

    #[test]
    fn words_name_only_parameters_that_there_are() {
        for plugin in Registry::default().plugins() {
            for slot in plugin.words.split('{').skip(1).filter_map(|rest| rest.split(['}', ':', '=']).next())
            {
                let name = slot.rsplit([' ', '!']).next().unwrap();
                assert!(
                    name == "piece" || plugin.parameters.iter().any(|it| it.0 == name),
                    "{}",
                    plugin.name
                );
            }
        }
    }
}
