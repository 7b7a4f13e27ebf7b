// A plot with hover, zoom and the shared cursor. The tip is built from text nodes alone,
// so names stay text; ECharts' own tip writes styles that the pages' policy forbids.
import { init, use } from 'echarts/core';
import { CustomChart, LineChart, ScatterChart } from 'echarts/charts';
import { GraphicComponent, GridSimpleComponent } from 'echarts/components';
import { CanvasRenderer } from 'echarts/renderers';
import { valueText } from './axis.js';
import { across, follow, nearest, point } from './cursor.js';
import { clamp, layout, option } from './option.js';

use([CustomChart, LineChart, ScatterChart, GraphicComponent, GridSimpleComponent, CanvasRenderer]);

const element = (tag, className, textContent = '') => Object.assign(document.createElement(tag), { className, textContent });
const place = (node, sides) => Object.entries(sides).forEach(([side, pixels]) => { node.style[side] = `${pixels}px`; });

export function mount(stage, description, settings, signal) {
  const { x, moments } = description, whole = [x.min, x.max];
  const [canvas, overlay, brush] = ['canvas', 'overlay', 'brush'].map((name) => stage.appendChild(element('div', name)));
  const reset = stage.appendChild(Object.assign(element('button', 'whole quiet small', settings.whole), { type: 'button' }));
  const plot = init(canvas);
  let range = whole, frames = layout(description, stage.clientWidth, stage.clientHeight), drag = null;

  const share = (axis, [low, high], value) => Math.abs((axis.reversed ? 1 : 0) - clamp((value - low) / (high - low), 0, 1));
  const view = {
    left: (value) => frames[0].left + share(x, range, value) * (frames[0].right - frames[0].left),
    top: (n, value) => frames[n].bottom - share(description.panels[n].y, [description.panels[n].y.min, description.panels[n].y.max], value) * (frames[n].bottom - frames[n].top),
    valueAt: (left) => range[0] + share(x, [frames[0].left, frames[0].right], left) * (range[1] - range[0]),
    holds: (value) => value >= range[0] && value <= range[1],
  };
  function redraw(next = range) {
    range = next;
    frames = layout(description, stage.clientWidth, stage.clientHeight);
    plot.resize();
    plot.setOption(option(description, stage, frames, range), true);
    reset.hidden = range === whole;
    overlay.replaceChildren();
  }
  function show(value, pointer) {
    const hits = value !== null && view.holds(value) ? hitsAt(description, view, value, pointer) : [];
    overlay.replaceChildren();
    if (!hits.length) return;
    const left = view.left(hits[0].x), tip = tipOf(description, hits);
    place(overlay.appendChild(element('div', 'cursor')), { left, top: frames[0].top, height: frames.at(-1).bottom - frames[0].top });
    for (const hit of hits.filter(({ series }) => series.form === 'line' || series.form === 'dots')) {
      place(overlay.appendChild(element('div', `spot tone-${hit.series.tone}`)), { left: view.left(hit.x), top: view.top(hit.panel, hit.series.y[hit.i]) });
    }
    overlay.append(tip);
    const beside = left > stage.clientWidth / 2 ? left - tip.offsetWidth - 14 : left + 14;
    place(tip, { left: clamp(beside, 0, stage.clientWidth - tip.offsetWidth), top: clamp((pointer?.top ?? 0) - tip.offsetHeight / 2, 0, Math.max(0, stage.clientHeight - tip.offsetHeight)) });
  }
  function hover(pointer) {
    const value = pointer && view.valueAt(pointer.left);
    show(value, pointer);
    if (moments) point(settings.activity, pointer && across(moments.x, moments.at_s, value), stage);
  }
  function pan(pixels) {
    const by = clamp((x.reversed ? -pixels : pixels) * (range[1] - range[0]) / (frames[0].right - frames[0].left), whole[0] - range[0], whole[1] - range[1]);
    if (by) redraw([range[0] + by, range[1] + by]);
  }
  const pointerOf = (event) => {
    const { left, top } = stage.getBoundingClientRect();
    return { left: clamp(event.clientX - left, frames[0].left, frames[0].right), top: event.clientY - top };
  };
  const on = (name, act) => stage.addEventListener(name, act, { passive: false });

  on('pointerdown', (event) => {
    if (event.target === reset) return;
    hover(pointerOf(event));
    if (event.pointerType !== 'mouse' || event.button !== 0) return;
    drag = pointerOf(event).left;
    stage.setPointerCapture(event.pointerId);
  });
  on('pointermove', (event) => {
    const pointer = pointerOf(event);
    if (drag !== null && event.shiftKey) {
      pan(drag - pointer.left);
      drag = pointer.left;
    } else if (drag !== null) {
      place(brush, { left: Math.min(drag, pointer.left), width: Math.abs(drag - pointer.left), top: frames[0].top, height: frames.at(-1).bottom - frames[0].top });
    }
    hover(pointer);
  });
  on('pointerup', (event) => {
    const leastPixels = 8, mostZoom = 500, { left } = pointerOf(event);
    if (drag !== null && Math.abs(drag - left) >= leastPixels) {
      const chosen = [view.valueAt(drag), view.valueAt(left)].sort((a, b) => a - b);
      if (chosen[1] - chosen[0] > (whole[1] - whole[0]) / mostZoom) redraw(chosen);
    }
    drag = null;
    place(brush, { width: 0 });
  });
  // A finger's tip stays after it lifts, until the page scrolls or another place is touched.
  on('pointerleave', (event) => event.pointerType === 'mouse' && hover(null));
  on('pointercancel', () => hover(null));
  addEventListener('pointerdown', (event) => stage.contains(event.target) || show(null), { signal, capture: true });
  on('dblclick', () => redraw(whole));
  on('wheel', (event) => {
    if (range === whole || Math.abs(event.deltaX) <= Math.abs(event.deltaY)) return;
    event.preventDefault();
    pan(event.deltaX);
  });
  reset.addEventListener('click', () => redraw(whole));
  if (moments) follow(settings.activity, stage, signal, (atS) => show(atS === null ? null : across(moments.at_s, moments.x, atS)));
  signal.addEventListener('abort', () => plot.dispose());
  return () => redraw();
}

// hitsAt finds what lies at a place along X: of a scatter plot, the one dot nearest the pointer.
function hitsAt({ x, panels }, view, value, pointer) {
  const reachPixels = 24, samePixels = 1.5, hits = [], scattered = panels[0].series[0].form === 'dots' && x.scale !== 'date' && x.scale !== 'category' && panels.length === 1;
  panels.forEach((panel, n) => panel.series.filter((series) => series.name && !series.quiet).forEach((series) => {
    const hit = (i, at, away) => hits.push({ series, panel: n, i, x: at, away });
    if (series.form === 'blocks') {
      const i = nearest(series.from.map((from, k) => (series.high[k] === null ? null : clamp(value, from, series.to[k]))), value);
      if (i >= 0) hit(i, series.x?.[i] ?? clamp(value, series.from[i], series.to[i]), Math.abs(view.left(clamp(value, series.from[i], series.to[i])) - view.left(value)));
    } else if (scattered) {
      series.x.forEach((at, i) => series.y[i] !== null && hit(i, at, Math.hypot(view.left(at) - pointer.left, view.top(n, series.y[i]) - pointer.top)));
    } else {
      const i = nearest(series.x, value);
      if ((series.y ?? series.high)[i] !== null) hit(i, series.x[i], Math.abs(view.left(series.x[i]) - view.left(value)));
    }
  }));
  const shown = hits.filter((hit) => view.holds(hit.x)), [closest] = [...shown].sort((a, b) => a.away - b.away);
  if (!closest || (scattered && closest.away > reachPixels)) return [];
  if (scattered) return [closest];
  const together = (hit) => (x.scale === 'date' || x.scale === 'category' ? Math.abs(hit.x - closest.x) < 0.5 : hit.away <= closest.away + samePixels || (hit.series.form === 'line' && hit.away <= reachPixels));
  return [closest, ...shown.filter((hit) => hit !== closest && together(hit))];
}

function tipOf({ x, panels, locale }, hits) {
  const tip = element('div', 'tip');
  tip.append(element('small', '', [x.scale !== 'date' && x.title, valueText(x, hits[0].x, locale)].filter(Boolean).join(' ')));
  const order = panels.flatMap((panel) => panel.series);
  for (const { series, panel, i } of [...hits].sort((a, b) => order.indexOf(a.series) - order.indexOf(b.series))) {
    const { y, bands = [] } = panels[panel], row = tip.appendChild(element('p', '')), text = (value) => valueText(y, value, locale);
    const floats = !series.y && series.low[i] !== (y.reversed ? y.max : y.min);
    const amount = floats ? `${text(series.low[i])} – ${text(series.high[i])}` : text((series.y ?? series.high)[i]);
    const band = series.y && bands.find(({ low = -Infinity, high = Infinity, label }) => label && series.y[i] >= low && series.y[i] < high);
    row.append(element('i', `tone-${series.tone}`), band ? `${series.name} · ${band.label}` : series.name, element('b', '', y.scale === 'category' ? '' : amount));
    if (series.notes?.[i]) tip.append(element('small', '', series.notes[i]));
  }
  return tip;
}
