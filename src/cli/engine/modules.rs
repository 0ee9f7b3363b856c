//! Lets the embedded engine import the modules of one folder, and nothing else.

use std::fs;
use std::path::PathBuf;

use percent_encoding::percent_decode_str;
use rquickjs::loader::{ImportAttributes, Loader, Resolver};
use rquickjs::{Ctx, Error, Module, Result};

/// A module's name is its path from the folder.
#[derive(Clone)]
pub struct Folder {
    /// With no links in it.
    pub root: PathBuf,
}

impl Resolver for Folder {
    fn resolve<'js>(
        &mut self,
        _ctx: &Ctx<'js>,
        base: &str,
        name: &str,
        _attributes: Option<ImportAttributes<'js>>,
    ) -> Result<String> {
        let refuse = || {
            let reason = "the embedded engine imports only the project's own modules";
            Error::new_resolving_message(base, name, reason)
        };
        if !name.starts_with("./") && !name.starts_with("../") {
            return Err(refuse());
        }
        let decoded = percent_decode_str(name).decode_utf8_lossy();
        let mut parts: Vec<&str> = base.split('/').collect();
        parts.pop();
        for part in decoded.split('/') {
            match part {
                "." | "" => {}
                ".." => drop(parts.pop().ok_or_else(refuse)?),
                _ => parts.push(part),
            }
        }
        Ok(parts.join("/"))
    }
}

impl Loader for Folder {
    fn load<'js>(
        &mut self,
        ctx: &Ctx<'js>,
        name: &str,
        attributes: Option<ImportAttributes<'js>>,
    ) -> Result<Module<'js>> {
        let path = self.file(name);
        let path =
            path.ok_or_else(|| Error::new_loading_message(name, "the project has no such file"))?;
        let mut source = fs::read_to_string(path)?;
        if attributes.map(|all| all.get_type()).transpose()?.flatten().as_deref() == Some("json") {
            source = format!("export default JSON.parse({});", serde_json::Value::from(source));
        }
        Module::declare(ctx.clone(), name, source)
    }
}

impl Folder {
    /// Where a file is, unless it is missing or a link leads out of the folder.
    pub fn file(&self, name: &str) -> Option<PathBuf> {
        self.root.join(name).canonicalize().ok().filter(|path| path.starts_with(&self.root))
    }
}
