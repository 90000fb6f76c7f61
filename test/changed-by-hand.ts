// Rules that change a zone by hand. They lie outside the library, so that a failure can name their lines.
export const changesByHand = [
  ['push', 3, ({ hands }) => void hands[0].push(9)],
  ['an index', 4, ({ deck }) => void (deck[0] = 9)],
  ['a filtered copy', 5, (state) => void (state.deck = state.deck.filter((card) => card > 8))],
  ['a new hand', 6, ({ hands }) => void (hands[1] = [])],
];
