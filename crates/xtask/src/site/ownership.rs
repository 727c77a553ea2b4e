//! Which of the wasm's functions only one experiment's page runs, going by their names.

/// The methods of the core's `Job` that run an experiment. A page may check a link that leads on
/// to another experiment, but never runs it.
const RUNNING: [&str; 4] = ["next_task", "work", "absorb", "findings"];

/// Modules that one page has to itself. No link leads on to `coins` or `money`, so even their
/// checks are their own.
const OWN_MODULES: [(&str, &str); 7] = [
    ("saikoro_core::experiments::coins::", "coins"),
    ("saikoro_core::experiments::money::", "money"),
    ("saikoro_web::editors::mix::", "metagame"),
    ("saikoro_web::editors::tiles::", "money"),
    ("saikoro_web::views::coins::", "coins"),
    ("saikoro_web::views::duel::", "duel"),
    ("saikoro_web::views::old_maid::", "old-maid"),
];

/// The optimiser merges functions whose code is the same, under the name of one of them. So the
/// name of a short function says nothing about who runs it.
const SHORTEST_OWN_BYTES: usize = 300;

/// The page that alone runs a function with this mangled name and this much code.
pub fn page_of(symbol: &str, bytes: usize) -> Option<String> {
    let name = format!("{:#}", rustc_demangle::demangle(symbol));
    let is_long = bytes >= SHORTEST_OWN_BYTES;
    if let Some(job) = name.strip_prefix("<saikoro_core::experiment::Tallied<saikoro_core::experiments::") {
        let (path, method) = job.split_once("> as saikoro_core::experiment::Job>::")?;
        return (is_long || RUNNING.contains(&method)).then_some(path.split("::").next()?.replace('_', "-"));
    }
    let path = name.trim_start_matches("saikoro_core::experiment::prepare::").trim_start_matches('<');
    OWN_MODULES.iter().find(|(module, _)| is_long && path.starts_with(module)).map(|(_, page)| page.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn running_belongs_to_an_experiment_and_checking_may_not() {
        let job = "saikoro_core::experiment::Tallied<saikoro_core::experiments::old_maid::OldMaid>";
        let method = |name, bytes| page_of(&format!("<{job} as saikoro_core::experiment::Job>::{name}"), bytes);
        assert_eq!(method("work", 10).as_deref(), Some("old-maid"));
        assert_eq!(method("inherit", 1000).as_deref(), Some("old-maid"));
        assert_eq!(method("trace", 10), None);
        assert_eq!(page_of("<saikoro_core::experiments::old_maid::deck::Deck>::read", 1000), None);
    }

    #[test]
    fn a_modules_own_long_functions_belong_to_its_page() {
        let prepare = "saikoro_core::experiment::prepare::<saikoro_core::experiments::money::job::MoneyDice>";
        assert_eq!(page_of(prepare, 1000).as_deref(), Some("money"));
        assert_eq!(page_of("<saikoro_web::views::duel::Play>::new", 1000).as_deref(), Some("duel"));
        assert_eq!(page_of("<saikoro_web::views::duel::Play>::new", 10), None);
        assert_eq!(page_of("<alloc::vec::Vec<saikoro_web::views::duel::Play>>::push", 1000), None);
    }
}
