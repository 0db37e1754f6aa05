//! Takes apart the names that an export gives its frames.
//!
//! By default a name is `title (layer) #tag 3.aseprite`, with the layer and the tag only where the export is split by
//! them. The user can set any other format, so the parts are sought and not expected.

use std::ops::Range;

use super::sprite::Tag;

/// Aseprite counts frames in 16 bits.
pub const LAST_FRAME: usize = u16::MAX as usize;

pub struct FrameName {
    /// An index into the tags.
    pub tag: Option<usize>,
    pub number: Option<usize>,
    pub layer: String,
    /// The rest of the name, which is the same for all frames of one sprite.
    pub title: String,
}

/// `durations` tell a number that is a frame's from one that a format with `{duration}` wrote.
pub fn parse(names: &[&str], durations: &[u32], tags: &[Tag], layers: &[String]) -> Vec<FrameName> {
    let mut parsed: Vec<_> = names.iter().map(|name| without_number(name, tags, layers)).collect();
    let runs: Vec<_> = parsed.iter().map(|name| digit_runs(&name.title)).collect();
    let number = |frame: usize, place: usize| {
        let digits = &parsed[frame].title[runs[frame].get(place)?.clone()];
        digits.parse::<usize>().ok()
    };
    let counts_frames = |&place: &usize| {
        let varies = (0..names.len()).any(|frame| number(frame, place) != number(0, place));
        varies && (0..names.len()).any(|frame| number(frame, place) != Some(durations[frame] as usize))
    };
    // Only the last few numbers are tried, so that a name full of them cannot make this slow.
    let place = (0..4).find(counts_frames);
    let numbers: Vec<_> = (0..names.len()).map(|frame| number(frame, place.unwrap_or(0))).collect();
    for ((name, runs), number) in parsed.iter_mut().zip(&runs).zip(numbers) {
        let Some(run) = runs.get(place.unwrap_or(0)) else { continue };
        // The default format sets the number apart at the end. It leaves it out for a tag of one frame.
        let is_set_apart = run.end == name.title.len() && name.title[..run.start].ends_with(' ');
        let is_in_title = name.tag.is_some() && name.title[run.end..].ends_with(" #");
        if place.is_some() && !is_in_title || is_set_apart && (name.tag.is_some() || names.len() == 1) {
            name.number = number.filter(|&number| number <= LAST_FRAME);
            name.title = format!("{}{}", name.title[..run.start].trim_end(), &name.title[run.end..]);
        }
    }
    parsed
}

fn without_number(name: &str, tags: &[Tag], layers: &[String]) -> FrameName {
    let is_extension = |text: &str| ["aseprite", "ase", "png", "gif"].iter().any(|own| own.eq_ignore_ascii_case(text));
    let stem = name.rsplit_once('.').filter(|(_, extension)| is_extension(extension)).map_or(name, |(stem, _)| stem);
    let mut title = stem.to_owned();
    let is_part_of_a_tag = |span: &Range<usize>| tags.iter().any(|tag| tag.name.contains(&stem[span.clone()]));
    let mut layer = String::new();
    if let Some(span) = layer_in_brackets(stem).filter(|span| !is_part_of_a_tag(span)) {
        layer = title.drain(span).collect();
    }
    let mut tag = None;
    if let Some((index, span)) = find(&title, tags.iter().map(|tag| &*tag.name)) {
        title.replace_range(span, "");
        tag = Some(index);
    }
    if layer.is_empty()
        && let Some((_, span)) =
            find(&title, layers.iter().map(String::as_str)).filter(|(index, _)| is_word(&layers[*index]))
    {
        layer = title.drain(span).collect();
    }
    FrameName { tag, number: None, layer, title }
}

/// Where the default format has the layer. A tag's name may have brackets too, but comes after a `#`.
fn layer_in_brackets(name: &str) -> Option<Range<usize>> {
    let before_tag = name.split(" #").next()?;
    let span = before_tag.find(" (")?..before_tag.rfind(')')? + 1;
    is_word(name.get(span.clone())?).then_some(span)
}

/// A text without letters may be the frame's number, as in `run (2).png`.
fn is_word(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// Which of the `known` names is in the text, not as part of a longer word, and where. Of several it is the one that
/// ends last, since the title comes first, and then the longest.
fn find<'a>(text: &str, known: impl Iterator<Item = &'a str>) -> Option<(usize, Range<usize>)> {
    let mut best: Option<(usize, Range<usize>)> = None;
    for (index, name) in known.enumerate().filter(|(_, name)| !name.is_empty()) {
        let mut spans = text.rmatch_indices(name).map(|(start, _)| start..start + name.len());
        let Some(span) = spans.find(|span| !splits_word(text, span.start) && !splits_word(text, span.end)) else {
            continue;
        };
        let rank = |span: &Range<usize>| (text[..span.start].ends_with('#'), span.end, span.len());
        if best.as_ref().is_none_or(|(_, best)| rank(&span) > rank(best)) {
            best = Some((index, span));
        }
    }
    best
}

fn splits_word(text: &str, at: usize) -> bool {
    text[..at].ends_with(char::is_alphabetic) && text[at..].starts_with(char::is_lowercase)
}

/// The runs of digits in the text, from the last to the first.
fn digit_runs(text: &str) -> Vec<Range<usize>> {
    let mut runs = Vec::new();
    let mut rest = text;
    while let Some(last) = rest.rfind(|letter: char| letter.is_ascii_digit()) {
        rest = rest[..last].trim_end_matches(|letter: char| letter.is_ascii_digit());
        runs.push(rest.len()..last + 1);
    }
    runs
}
