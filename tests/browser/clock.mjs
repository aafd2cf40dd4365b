// Feeds the page's clock and lead the trace on stdin, and prints what they show after each step.

import { readFileSync } from "node:fs";

const { Lead, TickClock } = await import(`${process.argv[2]}/arena/clock.js`);

const [clock, lead] = [new TickClock(), new Lead()];
const shown = JSON.parse(readFileSync(0, "utf8")).flatMap(([round, tick, now, trip, needed, frame]) => {
  const seconds = lead.seconds(trip);
  lead.snapshot(now - tick / 60, now, clock.hear(String(round), tick, now, seconds));
  if (needed !== null) lead.key(needed, now);
  return [seconds, ...Object.values(clock.read(frame))];
});
console.log(JSON.stringify(shown));
