// A route on a map that pans and zooms. Tiles are fetched only where the athlete switched them on.
import { Browser, circleMarker, control, latLngBounds, map, polyline, tileLayer } from 'leaflet/dist/leaflet-src.esm.js';
import 'leaflet/dist/leaflet.css';
import { follow, nearest, point } from './cursor.js';

const unknown = { tone: 'grey', width: 2, dash: 2 };
const credit = '© <a href="https://www.openstreetmap.org/copyright">OpenStreetMap</a>';

export function mount(stage, { route }, settings, signal) {
  let previous = null;
  const places = route.lat.map((lat, i) => {
    if (lat === null || route.lon[i] === null) return null;
    previous = route.lon[i] + 360 * Math.round(((previous ?? route.lon[i]) - route.lon[i]) / 360); // a track may cross the date line
    return [lat, previous];
  });
  // A wheel or one finger still scrolls the page.
  const view = map(stage, { scrollWheelZoom: false, dragging: !Browser.mobile, zoomSnap: 0, maxZoom: 19, zoomControl: false, attributionControl: false });
  const fit = () => view.invalidateSize().fitBounds(latLngBounds(places.filter(Boolean)), { padding: [26, 26], maxZoom: 17, animate: false });
  fit();
  control.zoom({ zoomInTitle: settings.zoomIn, zoomOutTitle: settings.zoomOut }).addTo(view);
  if (settings.tiles) {
    control.attribution({ prefix: false }).addTo(view);
    // OpenStreetMap's policy asks for a Referer, which the pages otherwise withhold.
    tileLayer(settings.tiles, { attribution: credit, maxZoom: 19, referrerPolicy: 'strict-origin-when-cross-origin' }).addTo(view);
  }
  for (const [kind, stretches] of byClass(route, places)) {
    const { tone, width, dash } = route.classes?.[kind] ?? unknown;
    polyline(stretches, { className: `tone-${tone}`, weight: width, dashArray: [null, `5 ${3 + width}`, `0.1 ${2 * width + 1}`][dash ?? 0], interactive: false }).addTo(view);
  }
  const pin = (place, radius, name = '') => circleMarker(place, { className: `pin tone-ink ${name}`, radius, weight: 2, fillOpacity: 1, interactive: false });
  const labelled = [];
  for (const { index, label } of route.posts ?? []) {
    const at = places[index] && view.latLngToContainerPoint(places[index]);
    if (!at || labelled.some((other) => Math.abs(other.x - at.x) < 44 && Math.abs(other.y - at.y) < 18)) continue;
    labelled.push(at);
    pin(places[index], 4).bindTooltip(Object.assign(document.createElement('span'), { textContent: label }), { permanent: true, direction: 'top' }).addTo(view);
  }

  const runner = pin([0, 0], 7, 'runner');
  const show = (i) => (places[i] ? runner.setLatLng(places[i]).addTo(view) : runner.remove());
  const hover = ({ containerPoint }) => {
    const reachPixels = 40, away = places.map((place) => place && containerPoint && view.latLngToContainerPoint(place).distanceTo(containerPoint));
    const i = containerPoint ? nearest(away, 0) : -1, near = away[i] <= reachPixels;
    show(near ? i : -1);
    point(settings.activity, near ? route.at_s[i] : null, stage);
  };
  view.on('mousemove click', hover).on('mouseout', () => hover({}));
  follow(settings.activity, stage, signal, (atS) => show(atS === null ? -1 : nearest(route.at_s, atS)));
  signal.addEventListener('abort', () => view.remove());
  return fit;
}

// byClass gathers the unbroken stretches of each class, the unknown ones first.
function byClass(route, places) {
  const found = new Map();
  for (let i = 1, open = null; i < places.length; i++) {
    const kind = places[i] && places[i - 1] ? route.class[i] : null;
    if (kind !== null && kind === open) found.get(kind).at(-1).push(places[i]);
    else if (kind !== null) found.set(kind, [...(found.get(kind) ?? []), [places[i - 1], places[i]]]);
    open = kind;
  }
  return [...found].sort(([a], [b]) => a - b);
}
