use puzzle_engine::{Registry, Rules, Solver, Source};

#[test]
fn the_wizard_swaps_across_the_moat() {
    let source = Source::new("wizard.ron", include_str!("wizard.ron"));
    assert!(Rules::parse_with(&source, &Registry::default()).is_err());

    let rules = Rules::parse_with(&source, Registry::default().add_move::<super::Swap>()).unwrap();
    let level = rules.level(&rules.board(include_str!("moat.txt")).unwrap()).unwrap();
    let solution = level.solve(&Solver::new()).unwrap().outcome.solution().unwrap();
    assert_eq!(rules.notation().write(&level, &solution.moves).unwrap().text(), "dRu");
}
