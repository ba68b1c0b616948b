//! The facts that a pack can record about an identity, and the question that asks for each.

/// Each key of an identity's `traits`, with its stock question.
pub const STOCK_QUESTIONS: [(&str, &str); 23] = [
    ("real", "Am I real?"),
    ("human", "Am I human?"),
    ("woman", "Am I a woman or a girl?"),
    ("alive", "Am I alive today?"),
    ("american", "Am I from the United States?"),
    ("european", "Am I from Europe?"),
    ("asian", "Am I from Asia?"),
    ("african", "Am I from Africa?"),
    ("latinAmerican", "Am I from Latin America?"),
    ("before1900", "Was I around before 1900?"),
    ("music", "Am I known for music?"),
    ("acting", "Am I known for acting?"),
    ("sport", "Am I known for sport?"),
    ("science", "Am I known for science or inventions?"),
    ("leader", "Am I a leader or a ruler?"),
    ("writer", "Am I known as a writer?"),
    ("art", "Am I known for art or design?"),
    ("animated", "Am I a cartoon character?"),
    ("powers", "Do I have magic or superpowers?"),
    ("animal", "Am I an animal?"),
    ("villain", "Am I a villain?"),
    ("videoGame", "Am I from a video game?"),
    ("book", "Am I a character from a book?"),
];

/// The trait that a question asks for, if it is a stock one in any letter case.
pub(crate) fn asked_by(question: &str) -> Option<&'static str> {
    let is_it = |stock: &str| {
        stock.trim_end_matches('?').eq_ignore_ascii_case(question.trim_end_matches('?'))
    };
    STOCK_QUESTIONS.iter().find(|(_, stock)| is_it(stock)).map(|&(key, _)| key)
}
