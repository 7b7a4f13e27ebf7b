// Turns a chart's description into ECharts' option, in the look of chart/plot.go.
import { caption, ticks, ticksAcross } from './axis.js';

const textSize = 12;
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// palette reads each tone from chart.css, so that the theme is stated once.
function palette(stage) {
  const known = {};
  return (tone) => {
    if (!known[tone]) {
      const probe = stage.appendChild(Object.assign(document.createElement('span'), { className: `tone-${tone}` }));
      known[tone] = getComputedStyle(probe).color;
      probe.remove();
    }
    return known[tone];
  };
}

function fill(series, colour) {
  if (!series.hatch) return colour(series.tone);
  const side = 6, density = 2, image = Object.assign(document.createElement('canvas'), { width: side * density, height: side * density });
  const pen = image.getContext('2d');
  pen.scale(density, density);
  pen.fillStyle = colour(series.tone);
  pen.fillRect(0, 0, side, side);
  pen.globalAlpha = 0.45;
  pen.strokeStyle = colour('paper');
  pen.stroke(new Path2D(['M-1 1l2-2M0 6l6-6M5 7l2-2', 'M2.5 3a.5.5 0 1 0 1 0a.5.5 0 1 0-1 0', 'M-1 5l2 2M0 0l6 6M5-1l2 2'][series.hatch - 1]));
  return { image, repeat: 'repeat', scaleX: 1 / density, scaleY: 1 / density };
}

const namedBeside = (band) => band.label?.length === 2;

// layout shares the stage's height among the panels.
export function layout({ x, panels, locale }, width, height) {
  const widest = Math.max(...panels.flatMap(({ y }) => [...ticks(y, [y.min, y.max], y.step, locale).values()].map((text) => text.length)));
  const above = panels.map(({ y }, i) => (caption(y) ? 24 + (i ? 10 : 0) : 10));
  const each = (height - 24 - (caption(x) ? 18 : 0) - above.reduce((sum, room) => sum + room)) / panels.length;
  const right = width - (panels.some(({ bands = [] }) => bands.some(namedBeside)) ? 22 : 4);
  let bottom = 0;
  return above.map((room) => ({ left: Math.min(7.2 * widest + 8, width / 3), right, top: (bottom += room), bottom: (bottom += each) }));
}

export function option(description, stage, frames, range) {
  const { x, panels, locale } = description, colour = palette(stage);
  const font = { color: colour('muted'), fontSize: textSize, fontFamily: getComputedStyle(stage).fontFamily };
  const rule = { color: colour('rule') };
  const axis = (labels, of, [min, max], gridIndex) => ({
    type: 'value', gridIndex, min, max, inverse: of.reversed, axisTick: { show: false, customValues: [...labels.keys()], lineStyle: rule },
    axisLine: { show: false }, splitLine: { lineStyle: rule },
    axisLabel: { ...font, margin: 6, customValues: [...labels.keys()], formatter: (value) => labels.get(value) ?? '', hideOverlap: true },
  });
  const across = ticksAcross(x, range, frames[0].right - frames[0].left, locale);
  const words = (text, left, top, align = 'left') => ({ type: 'text', x: left, y: top, silent: true, style: { ...font, text, align, fill: font.color, verticalAlign: 'middle', width: stage.clientWidth, overflow: 'truncate' } });
  return {
    animation: false,
    grid: frames.map((f) => ({ left: f.left, top: f.top, width: f.right - f.left, height: f.bottom - f.top, outerBoundsMode: 'none' })),
    xAxis: frames.map((_, i) => {
      const made = axis(across, x, range, i), last = i === frames.length - 1;
      Object.assign(made.axisLabel, { show: last, margin: 8, alignMaxLabel: range[1] - Math.max(...across.keys()) < 0.04 * (range[1] - range[0]) && !x.reversed ? 'right' : 'center' });
      return { ...made, position: 'bottom', axisTick: { ...made.axisTick, show: last, length: 4 }, splitLine: { show: false }, axisLine: { onZero: false, lineStyle: rule } };
    }),
    yAxis: panels.map(({ y }, i) => ({ ...axis(ticks(y, [y.min, y.max], y.step, locale), y, [y.min, y.max], i), position: 'left', axisLine: { show: false, onZero: false } })),
    graphic: [...panels.flatMap((panel, i) => besides(panel, frames[i], words)), ...panels.map(({ y }, i) => words(caption(y), 0, frames[i].top - 16)), words(caption(x), (frames[0].left + frames[0].right) / 2, frames.at(-1).bottom + 31, 'center')],
    series: panels.flatMap((panel, i) => [
      shapes((at) => backdrop(panel, frames[i], at, range, colour, font)), ...panel.series.map((series) => drawn(series, panel.y, frames[i], colour)),
    ].map((series, z) => ({ ...series, xAxisIndex: i, yAxisIndex: i, silent: true, clip: true, z: 2 + z }))),
  };
}

// besides names the zones outside the plot, where a series would be clipped.
function besides({ y, bands = [] }, frame, words) {
  const up = (value) => {
    const share = clamp((value - y.min) / (y.max - y.min), 0, 1);
    return frame.bottom - (y.reversed ? 1 - share : share) * (frame.bottom - frame.top);
  };
  return bands.filter(namedBeside).flatMap(({ low = y.min, high = y.max, label }) => (
    Math.abs(up(low) - up(high)) < textSize - 1 ? [] : words(label, frame.right + 4, (up(low) + up(high)) / 2)));
}

// shapes is a series of free shapes; at gives the pixels of a point.
const shapes = (make) => ({ type: 'custom', data: [[0, 0]], renderItem: (_, api) => ({ type: 'group', children: make((x, y) => api.coord([x, y])) }) });

const box = ([x0, y0], [x1, y1], style) => ({ type: 'rect', shape: { x: Math.min(x0, x1), y: Math.min(y0, y1), width: Math.max(Math.abs(x1 - x0), 0.6), height: Math.abs(y1 - y0) }, style });

function backdrop({ y, bands = [], marks = [] }, frame, at, range, colour, font) {
  const label = (text, left, top) => ({ type: 'text', x: left, y: top, z2: 100, style: { ...font, text, fontSize: textSize - 1, fill: font.color, stroke: colour('paper'), lineWidth: 2, verticalAlign: 'middle' } });
  const line = (x1, y1, x2, y2, tone, lineDash) => ({ type: 'line', shape: { x1, y1, x2, y2 }, style: { stroke: colour(tone), lineDash } });
  const found = [];
  for (const { low = y.min, high = y.max, tone, label: text } of bands) {
    if (low > y.max || high < y.min) continue;
    const [top, bottom] = [low, high].map((value) => at(range[0], clamp(value, y.min, y.max))[1]).sort((a, b) => a - b);
    found.push(low === high ? line(frame.left, top, frame.right, top, tone, [5, 4]) : box([frame.left, top], [frame.right, bottom], { fill: colour(tone), opacity: 0.11 }));
    if (text && !namedBeside({ label: text }) && (low === high || bottom - top >= textSize - 1)) found.push(label(text, frame.left + 4, low === high ? top - 8 : Math.min(top + 8, (top + bottom) / 2)));
  }
  for (const mark of marks) {
    const [left] = at(mark.x, y.min);
    found.push(line(left, frame.top, left, frame.bottom, 'muted', [1, 3]), label(mark.label ?? '', Math.min(left + 4, frame.right - 6.5 * (mark.label ?? '').length), frame.top + 8));
  }
  return found;
}

function drawn(series, y, frame, colour) {
  const color = colour(series.tone), opacity = series.faint ? 0.4 : 1, within = (value) => (value === null ? null : clamp(value, y.min, y.max));
  const data = series.y && series.x.map((x, i) => [x, within(series.y[i])]);
  const dot = Math.round(clamp((frame.right - frame.left) / (series.x?.length ?? 1), 4, 6));
  switch (series.form) {
    case 'blocks': {
      const style = { fill: fill(series, colour), opacity: 0.9 * opacity };
      return shapes((at) => series.from.flatMap((from, i) => (series.high[i] === null ? [] : box(at(from, within(series.low[i])), at(series.to[i], within(series.high[i])), style))));
    }
    case 'range':
      return shapes((at) => runs(series.high).map((run) => ({
        type: 'polygon', style: { fill: color, opacity: 0.18 },
        shape: { points: [...run.map((i) => at(series.x[i], series.high[i])), ...run.reverse().map((i) => at(series.x[i], series.low[i]))] },
      })));
    case 'area':
      return { type: 'line', data, symbol: 'none', lineStyle: { opacity: 0 }, areaStyle: { color: fill(series, colour), opacity: 0.85 * opacity * opacity, origin: 'start' } };
    case 'dots':
      return { type: 'scatter', data, symbolSize: series.hollow ? dot : dot + 1, itemStyle: { color: series.hollow ? colour('paper') : color, borderColor: color, borderWidth: series.hollow ? 1.5 : 0, opacity: 0.85 * Math.max(opacity, 0.55) } };
    default: {
      const width = series.x.length > 200 || series.faint ? 1.4 : 2, alone = (i) => (series.y[i - 1] ?? null) === null && (series.y[i + 1] ?? null) === null;
      return {
        type: 'line', symbol: 'none', showAllSymbol: true, symbolSize: dot, itemStyle: { color },
        data: data.map((value, i) => (series.marked || alone(i) ? { value, symbol: 'circle' } : value)),
        lineStyle: { color, width, opacity: Math.max(opacity, 0.6), cap: 'round', join: 'round', type: ['solid', [5, 3 + width], [0.1, 2 * width + 1]][series.dash ?? 0] },
      };
    }
  }
}

// runs lists the indexes of each stretch without a gap.
function runs(values) {
  const found = [];
  values.forEach((value, i) => {
    if (value === null) return;
    if ((values[i - 1] ?? null) === null) found.push([]);
    found.at(-1).push(i);
  });
  return found;
}
