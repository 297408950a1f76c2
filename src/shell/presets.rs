//! The built-in puzzles.

pub struct Preset {
    pub name: &'static str,
    pub summary: &'static str,
    pub puzzle: &'static str,
}

pub const PRESETS: [Preset; 7] = [
    Preset {
        name: "easy",
        summary: "hidden singles are enough",
        puzzle: "..5.4.3.1...28.....1......83.....7....96.34....7.....26......5.....17...9.8.5.1..",
    },
    Preset {
        name: "medium",
        summary: "needs a sharper eye, but no pencil marks",
        puzzle: "379.........4....8....371..4.7...25....6.2....28...6.4..521....8....3.........527",
    },
    Preset {
        name: "hard",
        summary: "needs an X-wing",
        puzzle: "2..5.8..6.......19.3..9..8....2.647...........768.1....4..1..3.76.......5..3.9..4",
    },
    Preset {
        name: "expert",
        summary: "needs chains",
        puzzle: "..7....3...3.6.14...28..5.76...95.8...........8.71...92.6..38...15.7.3...3....6..",
    },
    Preset {
        name: "extreme",
        summary: "Arto Inkala's AI Escargot, which is beyond these techniques",
        puzzle: "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..",
    },
    Preset {
        name: "classic",
        summary: "the example of Wikipedia's article",
        puzzle: "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
    },
    Preset {
        name: "empty",
        summary: "no clues",
        puzzle: ".................................................................................",
    },
];
