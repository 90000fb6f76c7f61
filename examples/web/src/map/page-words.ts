/** The dungeon's messages name its settings, which the page has its own labels for. */
const LABELS: readonly (readonly [RegExp, string])[] = [
  [/Bad config for \S+: (config: )?/g, ''],
  [/set boss to null/g, 'choose “No boss”'],
  [/set boss\.strategy to 'chase'/g, 'choose “Boss: chase”'],
  [/the recursive strategy/g, '“Boss: recursive”'],
  [/(The default )?player\.start/g, 'Start'],
  [/(The default )?boss\.start/g, 'Boss'],
  [/(The default |the )?\bexit\b/g, 'Exit'],
];

/** A message about the dungeon's settings, in the words of the page's own labels. */
export function inPageWords(message: string): string {
  return LABELS.reduce((worded, [setting, label]) => worded.replace(setting, label), message);
}
