//! Packs that come as `.xlsx` and `.ods` workbooks.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use shindig_core::Registry;
use shindig_harness::{Options, Server, shindig};
use shindig_identity_crisis::IdentityCrisis;
use shindig_server::PackFile;
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::seats::party;

fn zip(parts: &[(String, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each sheet is its attributes and its rows. Style 1 is a date, and 2 a time.
fn xlsx(sheets: &[(&str, &str)], shared_text: &str) -> Vec<u8> {
    const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, kind, target: &str| {
        format!(r#"<Relationship Id="{id}" Type="{TYPES}/{kind}" Target="{target}"/>"#)
    };
    let mut parts = Vec::new();
    let mut listed = String::new();
    let mut links = String::new();
    for (number, (attributes, rows)) in sheets.iter().enumerate() {
        let path = format!("worksheets/{number}.xml");
        listed += &format!(r#"<sheet {attributes} r:id="r{number}"/>"#);
        links += &link(&format!("r{number}"), "worksheet", &path);
        let sheet = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
        parts.push((format!("xl/{path}"), sheet));
    }
    let root = link("r", "officeDocument", "xl/workbook.xml");
    let styles = r#"<xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="20"/>"#;
    let others = [
        ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
        ("xl/workbook.xml", format!("<workbook><sheets>{listed}</sheets></workbook>")),
        ("xl/styles.xml", format!("<styleSheet><cellXfs>{styles}</cellXfs></styleSheet>")),
        ("xl/sharedStrings.xml", format!("<sst><si><t>{shared_text}</t></si></sst>")),
    ];
    parts.extend(others.map(|(name, text)| (name.to_owned(), text)));
    zip(&parts)
}

/// A column of texts in an `.xlsx` sheet.
fn column(texts: &[&str]) -> String {
    let row = |text| format!(r#"<row><c t="inlineStr"><is><t>{text}</t></is></c></row>"#);
    texts.iter().map(row).collect()
}

fn ods(rows: &str) -> Vec<u8> {
    let parts = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml", "<manifest:manifest/>".into()),
        ("content.xml", format!(r#"<table:table table:name="Cards">{rows}</table:table>"#)),
    ];
    zip(&parts.map(|(name, text)| (name.to_owned(), text)))
}

/// A row of an `.ods` sheet that has one cell.
fn row(repeats: u32, attributes: &str, text: &str) -> String {
    format!(
        "<table:table-row table:number-rows-repeated=\"{repeats}\"><table:table-cell {attributes}>\
         <text:p>{text}</text:p></table:table-cell></table:table-row>"
    )
}

const TEXT: &str = r#"office:value-type="string""#;

/// The names, the problems and the note, or the error.
fn read(bytes: &[u8]) -> Result<Value, String> {
    let registry = Registry::new().with::<IdentityCrisis>();
    let game = registry.get("identity-crisis").unwrap();
    let file = PackFile::read(bytes, &**game).map_err(|error| error.to_string())?;
    let loaded = game.with_pack(&file.text).map_err(|error| file.explain(&error))?;
    let entries: Vec<Value> = serde_json::from_str(&loaded.pack.own_entries()).unwrap();
    let names: Vec<_> = entries.iter().map(|entry| &entry["name"]).collect();
    let problems: Vec<_> = loaded.skipped.iter().map(ToString::to_string).collect();
    Ok(json!([names, problems, file.note]))
}

#[test]
fn numbers_dates_and_errors_read_alike_in_both_formats_and_rows_keep_their_numbers() {
    let cells = [
        r#"t="s"><v>0"#,
        "><v>1984",
        "><v>0.30000000000000004",
        r#"s="1"><v>45352"#,
        r#"s="2"><v>0.4375"#,
        r#"t="b"><v>1"#,
        r#"t="e"><v>#SPILL!"#,
    ];
    let place = |(cell, row)| format!(r#"<row r="{row}"><c r="C{row}" {cell}</v></c></row>"#);
    let rows: String = cells.iter().zip(4..).map(place).collect();
    let as_xlsx = xlsx(&[(r#"name="Cards""#, &rows)], "King, Jr.");
    let as_ods = ods(&[
        row(3, "", ""),
        row(1, TEXT, "King, Jr."),
        row(1, r#"office:value="1984""#, ""),
        row(1, r#"office:value="0.30000000000000004""#, ""),
        row(1, r#"office:date-value="2024-03-01""#, ""),
        row(1, r#"office:time-value="PT10H30M00S""#, ""),
        row(1, r#"office:boolean-value="true""#, ""),
        row(1, &format!(r#"{TEXT} calcext:value-type="error""#), "#SPILL!"),
        row(1_048_000, "", ""),
    ]
    .concat());
    let names = ["King, Jr.", "1984", "0.3", "2024-03-01", "10:30", "TRUE"];
    let problem = "line 10 (\"#SPILL!\"), name: #SPILL! is a formula's error";
    for workbook in [as_xlsx, as_ods] {
        assert_eq!(read(&workbook), Ok(json!([names, [problem], null])));
    }
}

#[test]
fn of_several_sheets_the_likeliest_is_read_and_named() {
    let sheets = [
        (r#"name="Empty""#, ""),
        (r#"name="Read me""#, &*column(&["Fill it in", "Save it", "Send it", "Play", "Enjoy"])),
        (r#"name="Old" state="hidden""#, &*column(&["Name", "Di", "Ed", "Flo", "Gus"])),
        (r#"name="Cards""#, &*column(&["Name", "Al", "Bo", "Cy"])),
    ];
    let note = "Of 2 sheets, only \"Cards\" was read.";
    assert_eq!(read(&xlsx(&sheets, "")), Ok(json!([["Al", "Bo", "Cy"], [], note])));
    assert_eq!(read(&xlsx(&sheets[..1], "")).unwrap_err(), "the workbook is empty");
}

#[test]
fn a_small_file_that_would_become_a_huge_one_is_refused_with_the_limit() {
    let sheet = |rows: &str, shared: &str| xlsx(&[(r#"name="Cards""#, rows)], shared);
    let at = |cell: &str| format!(r#"<row><c r="{cell}" t="s"><v>0</v></c></row>"#);
    let wide = |columns| format!(r#"table:number-columns-repeated="{columns}""#);
    let gap = format!(
        "<table:table-row><table:table-cell {}/><table:table-cell/></table:table-row>",
        wide(16_000)
    );
    let styles = format!(r#"<name val="{}"/>{}"#, "a".repeat(50_000), "<xf/>".repeat(1000));
    for (workbook, limit) in [
        (sheet("", &" ".repeat(16 << 20)), "unpacks to more than 16 MiB"),
        (sheet(&at("XFD1048576"), "a"), "at most 200000 rows and 1000 columns"),
        (sheet(&at("ALL9999"), "a"), "spans more than 1000000 cells"),
        (sheet(&at("A1").repeat(500), &"a".repeat(10_000)), "more than 4 MiB of text"),
        (zip(&[("xl/styles.xml".into(), styles)]), "MiB of styles"),
        (ods(&(row(1_000_000, "", "") + &row(1, TEXT, "a"))), "at most 200000 rows"),
        (ods(&row(9000, &format!("{TEXT} {}", wide(900)), "a")), "spans more than"),
        (ods(&row(9000, TEXT, r#"<text:s text:c="9000"/>"#)), "more than 4 MiB of text"),
        (ods(&gap.repeat(100)), "spans more than"),
    ] {
        let error = read(&workbook).unwrap_err();
        assert!(error.contains(limit) && workbook.len() < 200_000, "{limit}: {error}");
    }
}

#[test]
fn another_kind_of_file_is_called_what_it_is() {
    let whole = ods(&row(1, TEXT, "Al"));
    for damaged in [&whole[..whole.len() / 2], &zip(&[("word/document.xml".into(), "<a/>".into())])]
    {
        assert!(read(damaged).unwrap_err().starts_with("it is not an .xlsx or .ods workbook"));
    }
    assert!(read(b"\xd0\xcf\x11\xe0\xa1\xb1").unwrap_err().starts_with("it is an .xls file"));
}

#[test]
fn a_workbook_loads_by_every_way_in() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("ranking-file.xlsx");
    let rows = column(&["Name", "Pets"])
        .replace("Pets</t></is></c>", "Pets</t></is></c><c t=\"s\"><v>0</v></c>");
    let workbook = xlsx(&[(r#"name="Cards""#, &rows)], "a, b, c, d, e");
    std::fs::write(&file, &workbook).unwrap();
    let check = |game| shindig().args(["check", game]).arg(&file).output().unwrap();
    assert!(check("ranking-file").status.success());
    assert!(String::from_utf8(check("pixel-pushers").stderr).unwrap().contains("must be JSON"));

    let args = &["--content", folder.path().to_str().unwrap()];
    let servers = [Server::start(), Server::start_with(Options { args, ..Options::default() })];
    for (server, is_uploaded) in servers.iter().zip([true, false]) {
        let [mut ana, _bo, _cy] = party(server);
        if is_uploaded {
            let path = format!("/api/rooms/{}/packs/ranking-file", ana.code);
            let reply = server.request("PUT", &path, &[("cookie", &ana.cookie)], &workbook);
            assert_eq!(reply.json()["entries"], 1);
        }
        ana.start_match("ranking-file", json!({}));
        assert_eq!(ana.view["category"]["name"], "Pets");
    }
}

#[test]
fn workbooks_that_libreoffice_saved_give_their_values() {
    let games = Registry::new().with::<shindig_ranking_file::RankingFile>();
    let game = games.get("ranking-file").unwrap();
    let files: [&[u8]; 2] = [
        include_bytes!("../fixtures/categories.xlsx"),
        include_bytes!("../fixtures/categories.ods"),
    ];
    for file in files {
        let text = PackFile::read(file, &**game).unwrap().text;
        let rows: Vec<_> = text.lines().collect();
        // The last year is a formula.
        assert_eq!(rows[3], "Best year,1969,1984,1999,2012,2026");
        assert_eq!(rows[4], "Best café treat,Crème brûlée,Éclair,\"Tea, Earl Grey\",Mochi,Scone");
    }
}
