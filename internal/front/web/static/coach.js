// Sends the coach's forms without leaving the page, and shows a turn while it grows.
// The server draws everything. Without this file each form posts and waits.
const streamType = "application/x-ndjson";
const find = selector => document.querySelector(selector);
let running;

// show puts the server's page in place of this one, and keeps a question that is half typed.
async function show(response, address) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const typed = find(".composer textarea")?.value;
  const wasTyping = document.activeElement?.matches(".composer *");
  find("main").replaceChildren(...page.querySelector("main").childNodes);
  const field = find(".composer textarea");
  if (field && typed) field.value = typed;
  if (!response.ok) return;
  history.replaceState(null, "", address);
  const place = document.getElementById(location.hash.slice(1)) ?? find(".turn:last-of-type");
  place?.scrollIntoView({block: place.matches(".proposal") ? "nearest" : "start"});
  (wasTyping ? field : place)?.focus({preventScroll: true});
}

// follow draws each state of the turn, and tells onAddress where it will stay.
async function follow(response, onAddress) {
  if (find("#turns :is(.welcome, .ended)")) find("#turns").replaceChildren();
  const live = find("#turns").appendChild(document.createElement("div"));
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (rest + read.value).split("\n");
    rest = lines.pop();
    if (!lines.length) continue;
    const {html, address} = JSON.parse(lines.at(-1));
    const first = !live.firstChild;
    live.innerHTML = html;
    onAddress(address);
    if (first) live.firstChild.scrollIntoView();
  }
}

// settled waits a little for a stopped turn to be stored as such.
async function settled(address) {
  const turn = address.split("#")[1];
  for (let tries = 0; ; tries++) {
    const response = await fetch(address);
    if (tries === 10 || !(await response.clone().text()).includes(`id="${turn}" data-unfinished`)) return response;
    await new Promise(done => setTimeout(done, 200));
  }
}

async function send(form, submitter) {
  const body = new URLSearchParams(new FormData(form, submitter));
  let address;
  running = new AbortController();
  find("#coach").classList.add("busy");
  find(".dock .problem").hidden = true;
  form.closest("[name=step]")?.removeAttribute("open");
  try {
    const response = await fetch("/coach", {method: "POST", body, headers: {Accept: streamType}, signal: running.signal});
    if (response.headers.get("Content-Type") !== streamType) {
      return await show(response, response.url + (body.get("do") === "accept" || body.get("do") === "decline" ? `#${body.get("id")}` : ""));
    }
    if (form.matches(".composer")) form.elements.words.value = "";
    await follow(response, latest => address = latest).catch(() => {});
    if (address) await show(await settled(address), address);
  } catch (error) {
    if (error.name !== "AbortError") Object.assign(find(".dock .problem"), {textContent: find(".dock").dataset.lost, hidden: false});
  } finally {
    running = undefined;
    find("#coach")?.classList.remove("busy");
  }
}

document.addEventListener("submit", event => {
  if (!event.target.closest("#coach")) return;
  event.preventDefault();
  const question = event.submitter?.dataset.ask;
  if (!running && (!question || confirm(question))) send(event.target, event.submitter);
});

document.addEventListener("click", ({target}) => {
  if (target.closest(".composer .stop")) running?.abort();
  if (!target.closest("[name=step]")) find("[name=step][open]")?.removeAttribute("open");
});

document.addEventListener("keydown", event => {
  if (event.key === "Escape") find("[name=step][open]")?.removeAttribute("open");
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing && event.target.matches(".composer textarea")) {
    event.preventDefault();
    event.target.form.requestSubmit();
  }
});

if (!location.hash) find(".turn:last-of-type")?.scrollIntoView();
