//! Tells a browser of all a page's modules at once. Left alone, it would find them one level of
//! imports at a time, and wait a round trip for each. Over HTTP/2 that is a third of a first load.

use std::collections::BTreeMap;

use axum::body::Bytes;

const ASSETS: &str = "assets/{{version}}/";
const QUOTES: [char; 2] = ['"', '\''];

/// Links to whatever the scripts and style sheets of `html` import, directly or not.
pub(crate) fn links(html: &str, files: &BTreeMap<String, Bytes>) -> String {
    let named = html.split(ASSETS).skip(1).filter_map(|rest| rest.split(QUOTES).next());
    let mut paths: Vec<_> = named.map(str::to_owned).collect();
    let mut links = String::new();
    let mut next = 0;
    while let Some(path) = paths.get(next).cloned() {
        let text = files.get(&path).and_then(|bytes| str::from_utf8(bytes).ok());
        for import in imports(text.unwrap_or_default()) {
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

/// Each string that follows `import` or `from`, outside comments. That covers the static imports
/// of JavaScript and CSS. A mistake costs only time, since the browser still follows every import.
fn imports(mut text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let mut last_code = "";
    while let Some(start) = text.find(['"', '\'', '/']) {
        let (code, rest) = text.split_at(start);
        if !code.trim().is_empty() {
            last_code = code.trim_end();
        }
        let (opening, closing) = match rest.as_bytes() {
            [b'/', b'/', ..] => ("//", "\n"),
            [b'/', b'*', ..] => ("/*", "*/"),
            [b'/', ..] => ("/", ""),
            _ => (&rest[..1], &rest[..1]),
        };
        let Some((inside, after)) = rest[opening.len()..].split_once(closing) else { break };
        if opening.starts_with(QUOTES) {
            if last_code.ends_with("import") || last_code.ends_with("from") {
                found.push(inside);
            }
            last_code = "";
        }
        text = after;
    }
    found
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
    fn an_import_is_found_however_it_is_laid_out() {
        for text in [
            "import { a } from \"./a.js\";",
            "import{a}from'./a.js'",
            "import {\r\n  a, // it's \"b\"\r\n} from\r\n  /* here */ \"./a.js\" ; // why",
            "// import \"./b.js\";\nconst half = 1 / 2; import \"./a.js\"; import(\"./b.js\")",
            "export * from './a.js'; const b = \"./b.js\";",
        ] {
            assert_eq!(imports(text), ["./a.js"], "{text}");
        }
    }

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
