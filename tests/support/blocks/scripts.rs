//! Turns one target's scripts into the `blocks` and `comments` of `project.json`.

use serde_json::{Map, Value, json};

use super::form::Form;

/// One block a line: its word, its opcode and a slot for each argument.
const WORDS: &str = include_str!("words.txt");

#[derive(Clone, Default)]
struct Procedure {
    name: String,
    parameters: Vec<String>,
    warp: bool,
}

impl Procedure {
    /// Reads `(define (name a b?) ...)` or `(warp ...)`, with or without a comment around it.
    fn defined_by(form: &Form) -> Option<Self> {
        match form.split() {
            ("comment", [_, inner]) => Self::defined_by(inner),
            (kind @ ("define" | "warp"), [signature, ..]) => {
                let (name, parameters) = signature.split();
                let parameters = parameters.iter().map(|word| word.text().into()).collect();
                Some(Self { name: name.into(), parameters, warp: kind == "warp" })
            }
            _ => None,
        }
    }

    fn mutation(&self) -> Value {
        let mut code = self.name.clone();
        if !["%s", "%b", "%n"].iter().any(|hole| code.contains(hole)) {
            code.extend(self.parameters.iter().map(|p| if is_boolean(p) { " %b" } else { " %s" }));
        }
        let ids: Value = self.parameters.iter().map(|name| format!("arg-{name}")).collect();
        json!({
            "tagName": "mutation",
            "children": [],
            "proccode": code,
            "argumentids": ids.to_string(),
            "warp": self.warp.to_string(),
        })
    }
}

fn is_boolean(parameter: &str) -> bool {
    parameter.ends_with('?')
}

pub struct Scripts<'a> {
    pub blocks: Map<String, Value>,
    pub comments: Map<String, Value>,
    /// The target's own JSON, then the stage's: where variables and lists are sought.
    scopes: [&'a Value; 2],
    messages: &'a mut Map<String, Value>,
    procedures: Vec<Procedure>,
    /// Of the definition that is being assembled.
    parameters: Vec<String>,
}

impl<'a> Scripts<'a> {
    pub fn assemble(
        forms: &[Form],
        scopes: [&'a Value; 2],
        messages: &'a mut Map<String, Value>,
    ) -> Self {
        let procedures = forms.iter().filter_map(Procedure::defined_by).collect();
        let (blocks, comments) = Default::default();
        let mut scripts =
            Self { blocks, comments, scopes, messages, procedures, parameters: Vec::new() };
        for form in forms {
            scripts.top_level(form);
        }
        scripts
    }

    fn top_level(&mut self, form: &Form) -> Option<String> {
        let (hat, body) = match form.split() {
            ("comment", [text, inner @ ..]) => {
                let block = inner.first().and_then(|inner| self.top_level(inner));
                self.comment(text, block.as_deref());
                return block;
            }
            ("script", [hat, body @ ..]) => {
                self.parameters.clear();
                (self.block(hat, None), body)
            }
            (_, rest) => (self.definition(Procedure::defined_by(form)?), &rest[1..]),
        };
        self.blocks[&hat]["topLevel"] = json!(true);
        self.blocks[&hat]["x"] = json!(0);
        self.blocks[&hat]["y"] = json!(self.blocks.len() * 20);
        self.blocks[&hat]["next"] = json!(self.stack(body, &hat));
        Some(hat)
    }

    fn target_name(&self) -> &str {
        self.scopes[0]["name"].as_str().unwrap()
    }

    fn add(&mut self, opcode: &str, parent: Option<&str>) -> String {
        let id = format!("{}-{}", self.target_name(), self.blocks.len());
        let block = json!({
            "opcode": opcode,
            "next": null,
            "parent": parent,
            "inputs": {},
            "fields": {},
            "shadow": false,
            "topLevel": false,
        });
        self.blocks.insert(id.clone(), block);
        id
    }

    fn comment(&mut self, text: &Form, block: Option<&str>) {
        let id = format!("{}-comment-{}", self.target_name(), self.comments.len());
        if let Some(block) = block {
            self.blocks[block]["comment"] = json!(id);
        }
        let comment = json!({
            "blockId": block,
            "x": 500,
            "y": self.comments.len() * 120,
            "width": 300,
            "height": 100,
            "minimized": false,
            "text": text.text(),
        });
        self.comments.insert(id, comment);
    }

    fn stack(&mut self, forms: &[Form], parent: &str) -> Option<String> {
        let mut ids: Vec<String> = Vec::new();
        for form in forms {
            let id = self.block(form, Some(ids.last().map_or(parent, String::as_str)));
            if let Some(previous) = ids.last() {
                self.blocks[previous]["next"] = json!(id);
            }
            ids.push(id);
        }
        ids.into_iter().next()
    }

    fn definition(&mut self, procedure: Procedure) -> String {
        let id = self.add("procedures_definition", None);
        let prototype = self.add("procedures_prototype", Some(&id));
        let names = &procedure.parameters;
        let defaults: Value =
            names.iter().map(|p| if is_boolean(p) { "false" } else { "" }).collect();
        let mut mutation = procedure.mutation();
        mutation["argumentnames"] = json!(json!(names).to_string());
        mutation["argumentdefaults"] = json!(defaults.to_string());
        self.blocks[&prototype]["shadow"] = json!(true);
        self.blocks[&prototype]["mutation"] = mutation;
        for name in names {
            let argument = self.argument(name, &prototype);
            self.blocks[&argument]["shadow"] = json!(true);
            self.blocks[&prototype]["inputs"][format!("arg-{name}")] = json!([1, argument]);
        }
        self.blocks[&id]["inputs"]["custom_block"] = json!([1, prototype]);
        self.parameters = procedure.parameters;
        id
    }

    fn argument(&mut self, name: &str, parent: &str) -> String {
        let kind = if is_boolean(name) { "boolean" } else { "string_number" };
        let id = self.add(&format!("argument_reporter_{kind}"), Some(parent));
        self.blocks[&id]["fields"]["VALUE"] = json!([name, null]);
        id
    }

    fn block(&mut self, form: &Form, parent: Option<&str>) -> String {
        match form.split() {
            ("comment", [text, inner]) => {
                let id = self.block(inner, parent);
                self.comment(text, Some(&id));
                id
            }
            ("arg", [name]) => self.argument(name.text(), parent.expect("an argument is no hat")),
            ("call", [name, values @ ..]) => self.call(name.text(), values, parent),
            ("block", [opcode, pairs @ ..]) => {
                assert!(pairs.len() % 2 == 0, "expected pairs of a slot and a value in {form:?}");
                let id = self.add(opcode.text(), parent);
                pairs.chunks(2).for_each(|pair| self.fill(&id, pair[0].text(), &pair[1]));
                id
            }
            (word, values) => self.named_block(word, values, parent),
        }
    }

    fn named_block(&mut self, word: &str, values: &[Form], parent: Option<&str>) -> String {
        let row = WORDS.lines().find_map(|row| row.strip_prefix(word)?.strip_prefix(' '));
        let row = row.unwrap_or_else(|| panic!("unknown block {word}"));
        let mut slots = row.split(' ');
        let id = self.add(slots.next().unwrap(), parent);
        let fits = row.ends_with("...") || values.len() <= slots.clone().count();
        assert!(fits, "too many arguments for {word}: {values:?}");
        for (index, (slot, value)) in slots.zip(values).enumerate() {
            match slot.strip_suffix("...") {
                Some(slot) => self.branch(&id, &slot[1..], &values[index..]),
                None => self.fill(&id, slot, value),
            }
        }
        if word == "stop" {
            let continues = values[0].text().starts_with("other");
            self.fill(&id, "^hasnext", &Form::Text(continues.to_string()));
        }
        id
    }

    fn call(&mut self, name: &str, values: &[Form], parent: Option<&str>) -> String {
        let defined = self.procedures.iter().rfind(|procedure| procedure.name == name).cloned();
        let procedure = defined.unwrap_or_else(|| Procedure {
            name: name.into(),
            parameters: (0..values.len()).map(|index| format!("p{index}")).collect(),
            warp: false,
        });
        let id = self.add("procedures_call", parent);
        self.blocks[&id]["mutation"] = procedure.mutation();
        for (parameter, value) in procedure.parameters.iter().zip(values) {
            let sigil = if is_boolean(parameter) { '?' } else { '$' };
            self.fill(&id, &format!("{sigil}arg-{parameter}"), value);
        }
        id
    }

    fn branch(&mut self, id: &str, input: &str, body: &[Form]) {
        if let Some(first) = self.stack(body, id) {
            self.blocks[id]["inputs"][input] = json!([2, first]);
        }
    }

    fn fill(&mut self, id: &str, slot: &str, value: &Form) {
        let literal = match value {
            Form::Word(word) if word == "_" => return,
            Form::Text(text) => Some(text.as_str()),
            _ => None,
        };
        let (sigil, name) = slot.split_at(1);
        let (name, shadow) = match sigil {
            "=" | "@" | "&" => {
                self.blocks[id]["fields"][name] = self.field(sigil, name, value);
                return;
            }
            "?" => {
                self.blocks[id]["inputs"][name] = json!([2, self.reporter(value, id, true)]);
                return;
            }
            "*" => return self.branch(id, name, value.split().1),
            "^" => return self.mutate(id, name, value.text()),
            "#" => (name, json!([4, literal.unwrap_or("")])),
            "%" => (name, json!([9, literal.unwrap_or("#000000")])),
            "$" => (name, json!([10, literal.unwrap_or("")])),
            "!" => {
                let message = literal.unwrap_or("message1");
                (name, json!([11, message, self.message(message)]))
            }
            _ => {
                let [input, opcode, field] = slot.split('/').collect::<Vec<_>>()[..] else {
                    panic!("unknown kind of slot {slot}");
                };
                let menu = self.add(opcode, literal.and(Some(id)));
                self.blocks[&menu]["shadow"] = json!(true);
                self.blocks[&menu]["fields"][field] = json!([literal.unwrap_or(""), null]);
                (input, json!(menu))
            }
        };
        self.blocks[id]["inputs"][name] = match literal {
            Some(_) => json!([1, shadow]),
            None => json!([3, self.reporter(value, id, false), shadow]),
        };
    }

    fn mutate(&mut self, id: &str, key: &str, value: &str) {
        let mutation = &mut self.blocks[id]["mutation"];
        if mutation.is_null() {
            *mutation = json!({ "tagName": "mutation", "children": [] });
        }
        mutation[key] = json!(value);
    }

    fn field(&mut self, sigil: &str, name: &str, value: &Form) -> Value {
        if let Form::List(_) = value {
            let ("ref", [name, id]) = value.split() else { panic!("{value:?} is not a field") };
            return json!([name.text(), id.text()]);
        }
        let text = value.text();
        let id = match (sigil, name) {
            ("@" | "&", _) => {
                let found = self.find(if sigil == "@" { "variables" } else { "lists" }, text);
                Some(found.unwrap_or_else(|| panic!("unknown name {text}")))
            }
            (_, "BROADCAST_OPTION") => Some(self.message(text)),
            _ => None,
        };
        json!([text, id])
    }

    fn reporter(&mut self, form: &Form, parent: &str, boolean: bool) -> Value {
        let Form::Word(name) = form else {
            let id = self.block(form, Some(parent));
            if self.blocks[&id]["opcode"] == "procedures_call" {
                // TurboWarp's mark for a custom reporter: 1 is round, 2 is pointed.
                self.mutate(&id, "return", if boolean { "2" } else { "1" });
            }
            return json!(id);
        };
        if self.parameters.contains(name) {
            return json!(self.argument(name, parent));
        }
        let variable = self.find("variables", name).map(|id| json!([12, name, id]));
        let list = || self.find("lists", name).map(|id| json!([13, name, id]));
        variable.or_else(list).unwrap_or_else(|| panic!("unknown name {name}"))
    }

    fn find(&self, table: &str, name: &str) -> Option<String> {
        let mut entries = self.scopes.iter().flat_map(|scope| scope[table].as_object().unwrap());
        entries.find(|(_, entry)| entry[0] == name).map(|(id, _)| id.clone())
    }

    fn message(&mut self, name: &str) -> String {
        let id = format!("message-{name}");
        self.messages.insert(id.clone(), json!(name));
        id
    }
}
