const die = (sides: number): number => 1 + Math.floor(Math.random() * sides);

/** Plays whole dragon fights, always attacking, in the plainest fast way: two numbers and a loop. */
export function playDragonsByHand(games: number): { wins: number; steps: number } {
  let wins = 0;
  let steps = 0;
  for (let game = 0; game < games; game++) {
    let player = 10;
    let dragon = 20;
    while (player > 0) {
      steps++;
      const roll = die(6);
      if (roll > 1) dragon -= die(4) + (roll === 6 ? die(4) : 0);
      if (dragon <= 0) break;
      const move = die(3);
      if (move > 1) player -= die(3) + (move === 3 ? 2 : 0);
    }
    if (player > 0) wins++;
  }
  return { wins, steps };
}
