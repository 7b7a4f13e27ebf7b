// The cursor that an activity's charts and map share: seconds from its start, or null.
const moments = new EventTarget();

export function point(activity, atS, from) {
  moments.dispatchEvent(new CustomEvent(`at ${activity}`, { detail: { atS, from } }));
}

export function follow(activity, self, signal, show) {
  moments.addEventListener(`at ${activity}`, ({ detail }) => detail.from !== self && show(detail.atS), { signal });
}

// nearest returns the index of the value closest to a target, or -1.
export function nearest(values, target) {
  let best = -1;
  values.forEach((value, i) => {
    if (value !== null && (best < 0 || Math.abs(value - target) < Math.abs(values[best] - target))) best = i;
  });
  return best;
}

// across finds a value on one rising list and returns its place on another.
export function across(from, to, value) {
  const i = from.findIndex((other) => other >= value);
  if (i <= 0) return to.at(i);
  return to[i - 1] + (to[i] - to[i - 1]) * (value - from[i - 1]) / (from[i] - from[i - 1]);
}
