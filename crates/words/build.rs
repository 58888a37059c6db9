//! Makes a method of `Words` for each English message, so that a wrong name or argument does not compile, and builds
//! the languages' files into the program.

#[path = "src/syntax.rs"]
mod syntax;

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=languages");
    let languages = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("languages");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("messages.rs"), methods(&languages)?)?;
    Ok(fs::write(out.join("files.rs"), table_of_files(&languages)?)?)
}

fn sorted(folder: &Path) -> Result<Vec<PathBuf>, Box<dyn Error>> {
    let mut paths = fs::read_dir(folder)?.map(|item| Ok(item?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// A method's parameters are its message's arguments, in the order in which they first appear.
fn methods(languages: &Path) -> Result<String, Box<dyn Error>> {
    let mut source = fs::read_to_string(languages.join("staff.ftl"))?;
    for path in sorted(&languages.join("en-GB"))?.iter().filter(|path| path.extension().is_some_and(|it| it == "ftl")) {
        source += &fs::read_to_string(path)?;
    }
    let resource = fluent_syntax::parser::parse(source.as_str()).map_err(|(_, errors)| format!("{errors:?}"))?;
    let messages = syntax::Messages::of(&resource.body);
    let mut code = String::from("impl Words {\n");
    let mut plain = 0;
    for id in messages.ids() {
        let (name, arguments) = (id.replace('-', "_"), messages.arguments(id));
        if arguments.is_empty() {
            writeln!(code, "pub fn {name}(self) -> String {{ self.say_plain({plain}, {id:?}) }}")?;
            plain += 1;
            continue;
        }
        let parameters: String = arguments.iter().map(|argument| format!(", {argument}: impl Argument")).collect();
        let pairs: String = arguments.iter().map(|argument| format!("({argument:?}, &{argument}),")).collect();
        writeln!(code, "pub fn {name}(self{parameters}) -> String {{ self.say({id:?}, &[{pairs}]) }}")?;
    }
    Ok(format!("{code}}}\nconst PLAIN_MESSAGES: usize = {plain};"))
}

/// The tag, the name and the text of each.
fn table_of_files(languages: &Path) -> Result<String, Box<dyn Error>> {
    let mut code = String::from("&[");
    for folder in sorted(languages)?.iter().filter(|path| path.is_dir()) {
        for file in sorted(folder)? {
            let (tag, name) = (folder.file_name().unwrap_or_default(), file.file_name().unwrap_or_default());
            writeln!(code, "({tag:?}, {name:?}, include_str!({file:?})),")?;
        }
    }
    Ok(code + "]")
}
