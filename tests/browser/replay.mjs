// Feeds the page's own modules the snapshots on stdin, and prints what they make of each.

import { readFileSync } from "node:fs";

const { advance } = await import(`${process.argv[2]}/arena/snapshot.js`);
const { Ahead } = await import(`${process.argv[2]}/arena/ahead.js`);

const pen = ({ x, y, heading, steer, gap, speed, width, discs }) => [
  ...[x, y, heading, steer || 0, gap, speed, width],
  discs.reduce((sum, number) => (sum * 31 + number + 2 ** 30) % 1_000_000_007, 0),
];

let arena = null;
for (const text of readFileSync(0, "utf8").trim().split("\n")) {
  const { message, ticks, keys } = JSON.parse(text);
  arena = advance(arena, Buffer.from(message, "base64"));
  if (!ticks) continue;
  const lines = [...arena.lines].sort(([a], [b]) => a - b);
  const ahead = lines
    .filter(([seat]) => !arena.crashOf(seat) && arena.status.ended === null)
    .map(([seat]) => {
      const changes = keys.map(([at, held]) => ({ at, held }));
      const copy = new Ahead(arena, seat, seat === 0 ? { held: 0, changes } : undefined);
      copy.countDown(arena.tick + ticks);
      while (copy.tick < arena.tick + ticks && (copy.outside || copy.isInside())) copy.step();
      return pen(copy.head);
    });
  const { crashes, pickups, effects, width, height, wall, fade, ended } = arena.status;
  const status = [width, height, wall, fade, ended, ...[crashes, pickups, effects].map((all) => all.map(Object.values))];
  console.log(JSON.stringify({ tick: arena.tick, status, lines: lines.map(([, line]) => pen(line)), ahead }));
}
