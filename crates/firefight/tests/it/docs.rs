//! The examples in the README and the manual run as printed.

use std::path::{Path, PathBuf};

use crate::support::Desk;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let manual = std::fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    manual
        .filter(|path| path.extension().is_some_and(|kind| kind == "md"))
        .chain([root.join("README.md"), root.join("ARCHITECTURE.md")])
        .collect()
}

/// A `text` block straight after an `sh` block is the output of its last line, and a chart must be
/// the one shown.
#[test]
fn every_example_runs() {
    let mut commands = 0;
    for page in pages() {
        let desk = Desk::new();
        let text = std::fs::read_to_string(&page).unwrap().replace('\r', "");
        let mut output = String::new();
        let parts: Vec<&str> = text.split("```").collect();
        for pair in parts.chunks_exact(2) {
            match pair[1].split_once('\n').unwrap() {
                ("sh", lines) => {
                    for line in lines
                        .replace("\\\n", "")
                        .lines()
                        .filter_map(|line| line.strip_prefix("firefight "))
                    {
                        let line = line.split(" # ").next().unwrap().replace('\'', "\"");
                        let (line, file) = line
                            .split_once(" > ")
                            .map_or((line.as_str(), None), |(line, file)| {
                                (line, Some(file.trim()))
                            });
                        output = desk.ok(line);
                        file.into_iter()
                            .for_each(|file| _ = desk.write(file, &output));
                        if let Some((_, chart)) = line.split_once("--svg ") {
                            let read = |path| {
                                std::fs::read_to_string(path)
                                    .ok()
                                    .map(|svg: String| svg.replace('\r', ""))
                            };
                            assert!(
                                read(page.with_file_name("images").join(chart))
                                    .is_none_or(|shown| Some(shown) == read(desk.path(chart))),
                                "{chart} is stale"
                            );
                        }
                        commands += 1;
                    }
                }
                ("text", shown) if pair[0].trim().is_empty() && !output.is_empty() => {
                    assert!(
                        shown.lines().all(|line| output.contains(line.trim())),
                        "{}:\n{output}",
                        page.display()
                    );
                }
                ("toml", file) if file.starts_with("system =") => {
                    _ = desk.write("shown.toml", file).ok("check shown.toml")
                }
                _ => {}
            }
        }
    }
    assert!(commands > 20);
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        for target in text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next())
            .filter(|target| !target.contains("://"))
        {
            assert!(
                page.with_file_name(target).exists() || target.is_empty(),
                "{}: {target}",
                page.display()
            );
        }
    }
}
