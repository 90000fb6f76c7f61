/** The first seat's wins in whole games of Pig to 100, where each legal move is as likely, by a plain loop. */
export function playPigsByHand(games: number): number {
  let wins = 0;
  for (let game = 0; game < games; game++) {
    const banked = [0, 0];
    let turn = 0;
    let seat = 0;
    while (banked[seat]! + turn < 100) {
      if (turn === 0 || Math.random() < 0.5) {
        const die = 1 + Math.floor(Math.random() * 6);
        if (die > 1) {
          turn += die;
          continue;
        }
      } else banked[seat]! += turn;
      turn = 0;
      seat = 1 - seat;
    }
    if (seat === 0) wins++;
  }
  return wins;
}
