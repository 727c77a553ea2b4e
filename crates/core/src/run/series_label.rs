//! Names the series of a comparison by what differs between them.

use crate::Message;
use crate::param::Kind;
use crate::question::Question;

/// A label for the question itself, then one for each `versus`.
pub fn all(question: &Question) -> Vec<Message> {
    let experiment = question.experiment();
    let mut changed = experiment.all_params();
    changed.retain(|param| {
        let is_swept = question.sweeps(param);
        let mut overrides = question.versus.iter().filter_map(|versus| versus.overrides.get(param.name));
        overrides.any(|text| is_swept || *text != question.text(param))
    });
    let series = [None].into_iter().chain(question.versus.iter().map(Some));
    series
        .zip(&question.grid)
        .map(|(versus, cases)| {
            let applying = changed.iter().filter(|param| question.cases[cases[0]].texts.get(param.name).is_some());
            let parts = applying.filter_map(|param| {
                let overridden = versus.and_then(|versus| versus.overrides.get(param.name)).cloned();
                let is_swept = question.sweeps(param);
                let text = overridden.or_else(|| (!is_swept).then(|| question.text(param)))?;
                let part = Message::new("versus.setting").message("param", experiment.label(param.name));
                Some(match param.kind {
                    Kind::Choice(_) => part.message("value", experiment.choice(param, &text)),
                    _ => part.excerpt("value", &text.replace('\n', " / ")),
                })
            });
            match parts.collect::<Vec<_>>() {
                parts if parts.is_empty() && versus.is_some() => Message::new("versus.pinned"),
                parts if parts.is_empty() => Message::new("versus.this"),
                parts => Message::new("versus.series").list("settings", parts),
            }
        })
        .collect()
}
