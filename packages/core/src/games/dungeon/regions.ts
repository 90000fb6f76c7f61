import { cellOf, type Grid, isOpen, openDirections, type Place, toward } from './grid.js';

/** The connected groups of two or more open cells. Each starts with its first cell in reading order. */
export function regionsOf(map: Grid): Place[][] {
  const seen = new Uint8Array(map.length * map[0]!.length);
  const regions: Place[][] = [];

  function reach(region: Place[], place: Place): void {
    if (seen[cellOf(map, place)]) return;
    seen[cellOf(map, place)] = 1;
    region.push(place);
  }

  for (const [row, cells] of map.entries()) {
    for (const col of cells.keys()) {
      const region: Place[] = [];
      if (isOpen(map, { row, col })) reach(region, { row, col });
      for (const from of region) {
        for (const direction of openDirections(map, from)) reach(region, toward(from, direction));
      }
      if (region.length > 1) regions.push(region);
    }
  }
  return regions;
}
