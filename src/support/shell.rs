//! Commands that are shown to the user, quoted so that their shell reads back the same arguments.

use crate::support::text::printable;

#[derive(Clone, Copy)]
enum Shell {
    Posix,
    /// PowerShell.
    Pwsh,
    Cmd,
}

/// A `hitscope` command line for this platform's shell. On Windows it is for PowerShell and nearly always for cmd too.
pub fn command(arguments: &[&str]) -> String {
    line(if cfg!(windows) { Shell::Pwsh } else { Shell::Posix }, arguments)
}

/// On Windows, the same for cmd if that needs other quotes. Control characters cannot be typed there.
pub fn command_for_cmd(arguments: &[&str]) -> Option<String> {
    let can_be_typed = arguments.iter().all(|argument| printable(argument) == *argument);
    Some(line(Shell::Cmd, arguments)).filter(|line| cfg!(windows) && can_be_typed && *line != command(arguments))
}

fn line(shell: Shell, arguments: &[&str]) -> String {
    let word = |argument: &&str| match shell {
        Shell::Posix => posix_word(argument),
        Shell::Pwsh => windows_word(argument).unwrap_or_else(|| powershell_word(argument)),
        Shell::Cmd => windows_word(argument).unwrap_or_else(|| cmd_word(argument)),
    };
    format!("hitscope {}", arguments.iter().map(word).collect::<Vec<_>>().join(" "))
}

fn posix_word(text: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "/._-+:,@".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        return text.into();
    }
    if printable(text) == text {
        return format!("'{}'", text.replace('\'', r"'\''"));
    }
    let escaped = text.bytes().map(|byte| match char::from(byte) {
        plain if is_plain(plain) => plain.to_string(),
        _ => format!("\\x{byte:02x}"),
    });
    format!("$'{}'", escaped.collect::<String>())
}

/// A spelling that cmd and PowerShell read alike, if there is one.
fn windows_word(text: &str) -> Option<String> {
    let is_plain = |c: char| c.is_alphanumeric() || "/\\._-+:".contains(c);
    // PowerShell splits `-a.b` in two.
    let is_split = text.starts_with('-') && text.contains(['.', ':']);
    if !text.is_empty() && text.chars().all(is_plain) && !is_split {
        return Some(text.into());
    }
    let is_special = |c: char| "\"$`%!“”„".contains(c);
    (!text.contains(is_special) && !text.ends_with('\\') && printable(text) == text).then(|| format!("\"{text}\""))
}

fn powershell_word(text: &str) -> String {
    let mut word = String::from('"');
    for character in text.chars() {
        let plain = character.to_string();
        if printable(&plain) != plain {
            word.push_str(&format!("$([char]{})", u32::from(character)));
        } else if "\"$`“”„".contains(character) {
            word.extend(['`', character]);
        } else {
            word.push(character);
        }
    }
    word + "\""
}

/// First quoted for the program, which takes backslashes before a quote in pairs. Then escaped for cmd, quotes and all,
/// since cmd expands `%` and `!` within quotes too. Each `%` stands between quoted parts, so that no two enclose a
/// variable's name even for a cmd that drops the carets first, as Wine's does.
fn cmd_word(text: &str) -> String {
    let with_backslashes_paired = |part: &str| format!("{part}{}", &part[part.trim_end_matches('\\').len()..]);
    let quoted = |part: &str| {
        let pieces: Vec<_> = part.split('"').map(with_backslashes_paired).collect();
        format!("\"{}\"", pieces.join("\\\""))
    };
    let mut word = String::new();
    for character in text.split('%').map(quoted).collect::<Vec<_>>().join("%").chars() {
        if "()%!^\"<>&|".contains(character) {
            word.push('^');
        }
        word.push(character);
    }
    word
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_paths_and_names_have_one_spelling_on_windows() {
        for shell in [Shell::Pwsh, Shell::Cmd] {
            let arguments = [r"levels\cave.ron", "--from", "box 2", "--to", "Tom's & co", "-a.b"];
            assert_eq!(line(shell, &arguments), r#"hitscope levels\cave.ron --from "box 2" --to "Tom's & co" "-a.b""#);
        }
    }

    #[test]
    fn what_a_shell_would_expand_is_escaped() {
        assert_eq!(line(Shell::Pwsh, &["$(a)`\"\u{1b}"]), "hitscope \"`$(a)```\"$([char]27)\"");
        assert_eq!(line(Shell::Cmd, &["%a%", "b c\\"]), r#"hitscope ^"^"^%^"a^"^%^"^" ^"b c\\^""#);
    }
}
