// Moves a workout by dragging, or with the arrow keys and Enter.
const form = document.getElementById('move');
const days = [...document.querySelectorAll('[data-date]')];
const dayOf = (element) => element.closest?.('[data-date]');
const strides = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -7, ArrowDown: 7 };
let target = null;

function aimAt(day) {
  target?.classList.remove('target');
  target = day;
  target?.classList.add('target');
  document.getElementById('moving').textContent = day?.querySelector('.long').textContent ?? '';
}

function move(chip, day) {
  if (!day || day === dayOf(chip)) return aimAt(null);
  form.elements['workouts.id'].value = chip.dataset.workout;
  form.elements['workouts.date'].value = day.dataset.date;
  for (const reason of form.querySelectorAll('[name="override.reason"]')) reason.value = '';
  day.querySelector('div').append(chip);
  form.submit();
}

let dragged = null;
for (const chip of document.querySelectorAll('[data-workout]')) {
  chip.setAttribute('aria-describedby', 'how-to-move');
  chip.addEventListener('dragstart', () => (dragged = chip));
  chip.addEventListener('dragend', () => {
    dragged = null;
    aimAt(null);
  });
  chip.addEventListener('blur', () => aimAt(null));
  chip.addEventListener('keydown', (event) => {
    if (event.key in strides && !event.altKey && !event.metaKey) {
      aimAt(days[days.indexOf(target ?? dayOf(chip)) + strides[event.key]] ?? target);
    } else if (event.key === 'Enter' && target) {
      move(chip, target);
    } else if (event.key === 'Escape') {
      aimAt(null);
    } else {
      return;
    }
    event.preventDefault();
  });
  if (chip.dataset.workout === form.elements['workouts.id'].value) chip.focus({ preventScroll: true });
}

for (const day of days) {
  day.addEventListener('dragover', (event) => {
    if (!dragged) return;
    event.preventDefault();
    aimAt(day);
  });
  day.addEventListener('drop', (event) => {
    event.preventDefault();
    if (dragged) move(dragged, day);
  });
}
