//! Tells a browser of all a page's modules at once. Left alone, it would find them one level of
//! imports at a time, and wait a round trip for each.

use std::collections::BTreeMap;

use axum::body::Bytes;

const ASSETS: &str = "assets/{{version}}/";

/// Links to whatever the scripts and style sheets of `html` import, directly or not.
pub(crate) fn links(html: &str, files: &BTreeMap<String, Bytes>) -> String {
    let named = html.split(ASSETS).skip(1).filter_map(|rest| rest.split('"').next());
    let mut paths: Vec<_> = named.map(str::to_owned).collect();
    let mut links = String::new();
    let mut next = 0;
    while let Some(path) = paths.get(next).cloned() {
        let text = files.get(&path).and_then(|bytes| str::from_utf8(bytes).ok());
        for import in text.unwrap_or_default().lines().filter_map(imported) {
            let import = resolve(&path, import);
            if files.contains_key(&import) && !paths.contains(&import) {
                let is_style = import.ends_with(".css");
                let kind = if is_style { r#""preload" as="style""# } else { r#""modulepreload""# };
                links += &format!("<link rel={kind} href=\"{ASSETS}{import}\" />\n");
                paths.push(import);
            }
        }
        next += 1;
    }
    links
}

/// The address in the last line of an import, as Biome formats it. One that is missed loads later.
fn imported(line: &str) -> Option<&str> {
    let (before, address) = line.strip_suffix("\";")?.rsplit_once('"')?;
    (before.ends_with(" from ") || before.ends_with("import ")).then_some(address)
}

fn resolve(file: &str, address: &str) -> String {
    let mut parts: Vec<_> = file.split('/').collect();
    parts.pop();
    for part in address.split('/') {
        match part {
            "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_static_import_is_linked_once_however_deep_it_lies() {
        let main = "/** @import { A } from \"./types.js\" */\n\
                    import {\n  a,\n} from \"../ui/a.js\";\nimport(\"./late.js\");";
        let files = [
            ("page/main.js", main),
            ("page/types.js", ""),
            ("page/late.js", ""),
            ("ui/a.js", "import \"./b.js\";\nimport { c } from \"../page/main.js\";"),
            ("ui/b.js", "export { a } from \"./a.js\";"),
            ("base.css", "@import \"parts.css\";"),
            ("parts.css", ""),
        ];
        let files = files.map(|(path, text)| (path.into(), text.into())).into();
        let html = format!(r#"<link href="{ASSETS}base.css"><script src="{ASSETS}page/main.js">"#);
        let expected = r#"<link rel="preload" as="style" href="parts.css" />
<link rel="modulepreload" href="ui/a.js" />
<link rel="modulepreload" href="ui/b.js" />
"#;
        assert_eq!(links(&html, &files).replace(ASSETS, ""), expected);
    }
}
