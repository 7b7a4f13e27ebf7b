// Small helps for every page. Each page works without them.
import './progress.js';

for (const field of document.querySelectorAll('[data-own-zone]')) {
  field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (field.form.elements.units && navigator.language === 'en-US') field.form.elements.units.value = 'imperial';
}
document.getElementById('zones')?.append(...Intl.supportedValuesOf('timeZone').map((zone) => new Option(zone)));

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
