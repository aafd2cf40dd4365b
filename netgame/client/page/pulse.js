// A worker that says when the link is to be checked. A hidden page's own timers may run only once a minute.

/** No whole number of ticks, so that some pings arrive just as the server reads. */
const PULSE_MS = 494;

setInterval(() => postMessage(null), PULSE_MS);
