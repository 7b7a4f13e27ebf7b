// Ticks and values in words. chart/axis.go does the same for the drawing that this one replaces.
const dayMs = 86400e3;
const pad = (n) => String(n).padStart(2, '0');

export function clock(seconds) {
  const s = Math.round(Math.abs(seconds)), sign = seconds < 0 ? '-' : '';
  return sign + (s < 3600 ? `${Math.floor(s / 60)}:${pad(s % 60)}` : `${Math.floor(s / 3600)}:${pad(Math.floor(s / 60) % 60)}:${pad(s % 60)}`);
}

function duration(seconds) {
  const minutes = Math.round(seconds / 60);
  if (minutes < 60) return minutes ? `${minutes} min` : '0';
  return `${Math.floor(minutes / 60)} h${minutes % 60 ? ` ${pad(minutes % 60)}` : ''}`;
}

function number(value, decimals, locale) {
  const text = (Number(value.toFixed(decimals)) || 0).toFixed(decimals);
  return locale.decimal_comma ? text.replace('.', ',') : text;
}

function tickText(axis, value, step, locale) {
  const date = new Date(Math.round(value) * dayMs);
  switch (axis.scale) {
    case 'category': return axis.labels[Math.round(value)] ?? '';
    case 'date': return `${date.getUTCDate()} ${locale.months[date.getUTCMonth()]}`;
    case 'time_of_day': return new Date(value * 1000).toISOString().slice(11, 16);
    case 'clock': return clock(value);
    case 'duration': return step < 60 ? clock(value) : duration(value);
    default: return number(value, Math.max(0, -Math.floor(Math.log10(step) + 1e-9)), locale);
  }
}

// valueText writes one value in full, with its unit.
export function valueText(axis, value, locale) {
  if (axis.scale === 'date') return `${tickText(axis, value, 1, locale)} ${new Date(Math.round(value) * dayMs).getUTCFullYear()}`;
  const text = axis.scale ? tickText(axis, value, axis.step >= 1800 ? 60 : 1, locale) : number(value, axis.decimals ?? 0, locale);
  return text + (axis.unit ? (/^[/%]/.test(axis.unit) ? '' : ' ') + axis.unit : '');
}

export const caption = (axis) => (axis.title && axis.unit ? `${axis.title} (${axis.unit})` : axis.title ?? axis.unit ?? '');

function roundStep(rough) {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= rough * (1 - 1e-9));
}

// ticks maps the multiples of a step within a range to their labels.
export function ticks(axis, [low, high], step, locale) {
  const found = new Map();
  for (let n = Math.ceil(low / step - 1e-9); n * step <= high + step * 1e-9 && found.size < 200; n++) found.set(n * step, tickText(axis, n * step, step, locale));
  return found;
}

// ticksAcross chooses as many ticks as there is room for.
export function ticksAcross(axis, range, width, locale) {
  const span = range[1] - range[0], apart = span * 62 / width;
  if (axis.scale === 'date') return dateTicks(axis, range, apart, locale);
  if (axis.scale === 'category') return ticks(axis, range, Math.ceil(span * (8 + 7 * Math.min(20, Math.max(...axis.labels.map((label) => label.length)))) / width), locale);
  if (!axis.scale) return ticks(axis, range, Math.max(roundStep(apart * 0.8), 10 ** -(axis.decimals ?? 0)), locale);
  const steps = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 14400, 21600];
  return ticks(axis, range, steps.find((step) => step >= apart * 0.8 && (step >= 60 || axis.scale !== 'time_of_day')) ?? 3600 * roundStep(apart / 3600), locale);
}

function dateTicks(axis, [first, last], apart, locale) {
  const monday = 4, found = new Map(), days = [1, 2, 7, 14].find((step) => step >= apart);
  if (days) {
    for (let at = monday + Math.ceil((first - monday) / days) * days; at <= last; at += days) found.set(at, tickText(axis, at, days, locale));
    return found;
  }
  const months = [1, 2, 3, 6].find((step) => step * 44 >= apart) ?? 12 * roundStep(Math.max(apart / 365, 1));
  for (let month = Math.floor(new Date(first * dayMs).getUTCFullYear() * 12 / months) * months; ; month += months) {
    const at = new Date(0).setUTCFullYear(Math.floor(month / 12), month % 12, 1) / dayMs;
    if (at > last) return found;
    if (at >= first) found.set(at, month % 12 ? locale.months[month % 12] : String(month / 12));
  }
}
