//! Leaves the JSDoc out of a script. It is a fifth of what the party's scripts weigh compressed.

/// Removes each `/** … */` that begins a line. Line breaks stay, so an error names the right line.
/// It does not look out for template strings, and so is only for the engine's own scripts.
pub(crate) fn strip(script: &str) -> String {
    let mut is_inside = false;
    let code = |line| {
        is_inside |= str::trim_start(line).starts_with("/**");
        if !is_inside {
            return line;
        }
        let after = line.split_once("*/").map(|(_, after)| after);
        is_inside = after.is_none();
        after.unwrap_or("\n")
    };
    script.split_inclusive('\n').map(code).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn code_stays_whole_and_on_its_own_lines() {
        let script = "/**\n * A.\n */\na(\"/** b */\");\n  /** @type {C} */ (c).d();\n";
        assert_eq!(super::strip(script), "\n\n\na(\"/** b */\");\n (c).d();\n");
    }
}
