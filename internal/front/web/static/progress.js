// Sends the forms marked data-progress, and shows how far the upload and then the server have got.
// The server's lines are those of progress.go.
const kept = 'pacer-told';

function tell({ problem, notices, remarks }) {
  const line = (className, role, textContent) => Object.assign(document.createElement('p'), { className, role, textContent });
  const told = document.getElementById('told');
  told.replaceChildren(...(problem ? [line('problem', 'alert', problem)] : (notices ?? []).map((text) => line('notice', 'status', text))));
  if (remarks && !problem) {
    const list = document.createElement('ul');
    list.append(...remarks.map((textContent) => Object.assign(document.createElement('li'), { textContent })));
    told.appendChild(Object.assign(document.createElement('div'), { className: 'notice warn' })).append(list);
  }
  told.scrollIntoView({ block: 'center' });
}

// outcome reads the last line, or else the page that a refusal comes as.
function outcome(request) {
  if (request.getResponseHeader('Content-Type') === 'application/x-ndjson') {
    const last = lastLine(request);
    return last.ended ? last : null;
  }
  const problem = new DOMParser().parseFromString(request.responseText, 'text/html').querySelector('.problem')?.textContent;
  return problem ? { problem } : null;
}

function lastLine(request) {
  const lines = request.responseText.split('\n');
  try {
    return JSON.parse(lines.at(-2));
  } catch {
    return {};
  }
}

function send(form) {
  if (form.ariaBusy === 'true') return;
  const status = Object.assign(document.createElement('label'), { className: 'progress', role: 'status' });
  const stage = document.createElement('span');
  const bar = Object.assign(document.createElement('progress'), { max: 100 });
  const show = (name, percent) => {
    stage.textContent = `${name}…`;
    if (percent === undefined) bar.removeAttribute('value');
    else bar.value = percent;
  };
  status.append(stage, bar);
  form.append(status);
  form.ariaBusy = 'true';
  show(form.dataset.progress);

  const request = new XMLHttpRequest(); // fetch does not report on an upload
  request.open('POST', form.getAttribute('action'));
  request.setRequestHeader('Accept', 'application/x-ndjson');
  request.upload.onprogress = (event) => show(form.dataset.progress, (100 * event.loaded) / event.total);
  request.onprogress = () => {
    const line = lastLine(request);
    if (line.stage) show(line.stage, line.percent);
  };
  request.onloadend = () => {
    const ended = outcome(request) ?? { problem: form.dataset.lost };
    if (ended.problem) {
      status.remove();
      form.ariaBusy = null;
      for (const field of form.querySelectorAll('[type=file]')) field.value = '';
      return tell(ended);
    }
    sessionStorage.setItem(kept, JSON.stringify(ended));
    location.replace(`${location.pathname}?${Date.now()}`);
  };
  const fields = new FormData(form);
  request.send(form.enctype === 'multipart/form-data' ? fields : new URLSearchParams(fields));
}

for (const form of document.querySelectorAll('form[data-progress]')) {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    send(form);
  });
  form.querySelector('[type=file]')?.addEventListener('change', (event) => event.target.files.length && send(form));
}

// Files may be dropped anywhere on a page that takes them.
const chooser = document.querySelector('form[action="/import"] [type=file]');
if (chooser) {
  addEventListener('dragover', (event) => event.dataTransfer.types.includes('Files') && event.preventDefault());
  addEventListener('drop', (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    chooser.files = event.dataTransfer.files;
    chooser.closest('details')?.setAttribute('open', '');
    chooser.scrollIntoView({ block: 'center' });
    send(chooser.form);
  });
}

if (sessionStorage.getItem(kept)) {
  tell(JSON.parse(sessionStorage.getItem(kept)));
  sessionStorage.removeItem(kept);
  history.replaceState(null, '', location.pathname);
}
