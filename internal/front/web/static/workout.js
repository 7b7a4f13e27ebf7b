// Keeps the sentence, the rows and the preview of a workout in step. The server does all the reading.
const form = document.getElementById('editor');
const sentence = form.elements['workouts.workout'];
const pause = 200;
let timer;
let request;

async function refresh(fromRows) {
  request = new AbortController();
  const reply = await fetch('/workouts/preview', { method: 'POST', body: new URLSearchParams(new FormData(form)), signal: request.signal });
  const parts = new DOMParser().parseFromString(await reply.text(), 'text/html');
  const problem = parts.querySelector('#workout-problem, .problem')?.textContent ?? '';
  document.getElementById('workout-problem').textContent = problem;
  document.getElementById('rows-problem').textContent = fromRows ? problem : '';
  sentence.ariaInvalid = problem && !fromRows ? 'true' : null;
  document.getElementById('preview').classList.toggle('stale', Boolean(problem));
  if (!reply.ok) return;
  if (fromRows) {
    // The rows stay as they are being typed.
    const refused = [...parts.querySelectorAll('#rows .step')].map((row) => row.classList.contains('refused'));
    form.querySelectorAll('#rows .step').forEach((row, i) => row.classList.toggle('refused', refused[i] ?? false));
    sentence.value = form.elements['workouts.workout:was'].value = parts.getElementById('sentence').value;
  }
  for (const id of problem ? [] : fromRows ? ['preview'] : ['preview', 'rows']) {
    document.getElementById(id).replaceWith(parts.getElementById(id));
  }
}

function changed(fromRows) {
  // The server follows the sentence only if it differs from the one that the rows were made of.
  if (fromRows) {
    if (!form.querySelector('#rows li')) sentence.value = '';
    form.elements['workouts.workout:was'].value = sentence.value;
  }
  request?.abort();
  clearTimeout(timer);
  timer = setTimeout(() => refresh(fromRows).catch(() => {}), pause); // a preview that fails leaves the last one
}

form.addEventListener('input', (event) => {
  if (event.target === sentence || event.target.name === 'workouts.sport') changed(false);
  else if (event.target.closest('#rows')) changed(true);
});

form.addEventListener('click', (event) => {
  const { add, move } = event.target.dataset;
  const row = event.target.closest('li');
  if (add) {
    const blank = document.getElementById(`blank-${add}`).content.firstElementChild.cloneNode(true);
    (row ?? document.getElementById('rows')).querySelector('.rows').append(blank);
    blank.querySelector('input:not([type=hidden])').select();
  } else if (move === 'out') {
    row.remove();
  } else if (move === 'up') {
    row.previousElementSibling?.before(row);
    event.target.focus();
  } else if (move === 'down') {
    row.nextElementSibling?.after(row);
    event.target.focus();
  } else {
    return;
  }
  changed(true);
});

// Enter in a step must not send a half-made workout to the watch.
form.addEventListener('keydown', (event) => {
  if (event.key === 'Enter' && event.target.matches('#rows input')) event.preventDefault();
});
