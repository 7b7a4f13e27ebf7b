// Small helps for every page. Each page works without them.
import './progress.js';

for (const field of document.querySelectorAll('[data-own-zone]')) {
  field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (field.form.elements.units && navigator.language === 'en-US') field.form.elements.units.value = 'imperial';
}
document.getElementById('zones')?.append(...Intl.supportedValuesOf('timeZone').map((zone) => new Option(zone)));

const openTab = document.querySelector('.tabs [aria-current]');
if (openTab) openTab.parentElement.scrollLeft = openTab.offsetLeft - (innerWidth - openTab.offsetWidth) / 2;

// A number stays on one line with its unit. The text is not changed, so it can be searched and copied.
const quantity = /(\d+ h \d\d min|\d[\d.,:-]* (?:km\/h|s\/km|s\/mi|kcal|bpm|min|mph|km|mi|ms|kg|lb|ft|°[CF]|[mhsW]))(?![\p{L}\d])/u;
for (const passage of document.querySelectorAll('main :is(p, small, strong, li:not(:has(> svg), .changes > *))')) {
  for (const text of [...passage.childNodes].filter((node) => node instanceof Text && quantity.test(node.data))) {
    const unbroken = (textContent) => Object.assign(document.createElement('span'), { className: 'tight', textContent });
    text.replaceWith(...text.data.split(quantity).map((part, i) => (i % 2 ? unbroken(part) : part)));
  }
}

// What was typed or refused is never left folded away.
for (const field of document.querySelectorAll('details [aria-invalid], form:not([method]) details input:not([type=hidden])')) {
  const filled = field.type === 'checkbox' ? field.checked : field.value;
  for (let fold = field.closest('details'); filled && fold; fold = fold.parentElement.closest('details')) fold.open = true;
}

// A slow form says so, and is sent once.
addEventListener('submit', (event) => {
  const form = event.target;
  if (!form.dataset.busy || !event.submitter) return;
  if (form.ariaBusy === 'true') return event.preventDefault();
  const label = event.submitter.textContent;
  form.ariaBusy = 'true';
  event.submitter.textContent = form.dataset.busy;
  addEventListener('pageshow', () => {
    form.ariaBusy = null;
    event.submitter.textContent = label;
  }, { once: true });
});
