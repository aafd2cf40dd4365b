// Feeds the page's own modules the snapshots on stdin, and prints what they make of each.

import { readFileSync } from "node:fs";

const { advance } = await import(`${process.argv[2]}/arena/snapshot.js`);
const { Ahead, meter } = await import(`${process.argv[2]}/arena/ahead.js`);

const pen = ({ x, y, heading, steer, gap, speed, width, born, discs }) => [
  ...[x, y, heading, steer || 0, gap, speed, width, born],
  discs.reduce((sum, number) => (sum * 31 + number + 2 ** 30) % 1_000_000_007, 0),
];

let arena = null;
for (const text of readFileSync(0, "utf8").trim().split("\n")) {
  const { message, ticks, keys } = JSON.parse(text);
  arena = advance(arena, Buffer.from(message, "base64"));
  if (!ticks) continue;
  const lines = [...arena.lines].sort(([a], [b]) => a - b);
  const ahead = lines
    .filter(([seat]) => (!arena.crashOf(seat) || arena.returnOf(seat)) && arena.status.ended === null)
    .map(([seat]) => {
      const changes = keys.map(([at, held]) => ({ at, held }));
      const copy = new Ahead(arena, seat, seat === 0 ? { held: 0, changes } : undefined);
      copy.countDown(arena.tick + ticks);
      while (copy.tick < arena.tick + ticks) {
        copy.step();
        if (copy.hitsWall()) break;
      }
      return pen(copy.head);
    });
  const { speed: _speed, square: _square, ...told } = arena.status;
  const plain = (value) => (Array.isArray(value) ? value.map(Object.values) : value);
  const status = Object.fromEntries(Object.entries(told).map(([name, value]) => [name, plain(value)]));
  const meters = lines.map(([seat]) => meter(arena.upcoming.dashes.get(seat), arena.tick + 3));
  console.log(JSON.stringify({ tick: arena.tick, status, meters, lines: lines.map(([, line]) => pen(line)), ahead }));
}
