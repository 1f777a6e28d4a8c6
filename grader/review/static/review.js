"use strict";
// Saves each form as it is filled in, and lets a question be marked without the mouse.

const PAUSE_MS = 700;
const main = document.querySelector("main");
const reusable = document.querySelector("#reusable");
const marking = [...document.querySelectorAll(".copy form")];
const unsaved = new Map(); // by form, its timer
let queue = Promise.resolve(); // one request at a time, so that the last change wins
let current = null; // the copy being marked

function contentOf(form, submitter) {
  const content = new URLSearchParams(new FormData(form));
  if (submitter?.name) content.append(submitter.name, submitter.value);
  return content;
}

async function send(form, body) {
  try {
    const response = await fetch(form.action, {method: "POST", body, keepalive: `${body}`.length < 30000});
    return {ok: response.ok, ...await response.json()};
  } catch {
    return {ok: false, said: main.dataset.offline};
  }
}

// Redraws the marks on a student's page, and leaves alone the forms that are being filled in.
async function refresh() {
  const parts = document.querySelectorAll("[data-live]");
  if (!parts.length) return;
  const text = await fetch(location.href).then(response => response.text()).catch(() => "");
  const fresh = new DOMParser().parseFromString(text, "text/html").querySelectorAll("[data-live]");
  if (fresh.length === parts.length) parts.forEach((part, at) => part.replaceChildren(...fresh[at].childNodes));
}

// While typing goes on, a refusal is not shown: the number or the date may not be finished.
function save(form, {submitter, typing} = {}) {
  const body = contentOf(form, submitter);
  clearTimeout(unsaved.get(form));
  unsaved.set(form, 0);
  return queue = queue.then(async () => {
    const {ok, said} = await send(form, body);
    const isLatest = !unsaved.get(form);
    if (isLatest && (ok || form.matches(".reload"))) unsaved.delete(form);
    if (ok || !typing) {
      form.classList.toggle("refused", !ok);
      form.querySelector("output").textContent = isLatest || !ok ? said : "";
    }
    if (ok) {
      form.querySelector(".outdated")?.remove();
      const card = form.closest(".copy");
      card?.classList.toggle("waiting", card.matches(".asked") && !body.get("points").trim());
      await refresh();
    }
    return ok;
  });
}

function remember(form) {
  const comment = form.elements.comment.value.trim();
  const list = document.querySelector("#comments");
  if (!comment || [...list.options].some(option => option.value === comment)) return;
  list.append(new Option("", comment));
  if (reusable?.children.length < 9) {
    const button = Object.assign(document.createElement("button"), {type: "button", textContent: comment});
    button.dataset.points = form.elements.points.value;
    reusable.appendChild(document.createElement("li")).append(button);
  }
}

function reuse(button) {
  if (!button || !current) return;
  current.elements.comment.value = button.textContent;
  if (button.dataset.points) current.elements.points.value = button.dataset.points;
  current.elements.points.focus();
  save(current);
}

function goTo(form) {
  if (!form) return;
  form.elements.points.focus({preventScroll: true});
  form.elements.points.select();
  const card = form.closest(".copy");
  card.scrollIntoView({block: card.offsetHeight < innerHeight * .7 ? "center" : "end"});
}

for (const form of document.forms) {
  if (form.matches(".auto")) {
    form.addEventListener("input", () => {
      form.querySelector("output").textContent = "";
      clearTimeout(unsaved.get(form));
      unsaved.set(form, setTimeout(() => save(form, {typing: true}), PAUSE_MS));
    });
    form.addEventListener("focusout", event => {
      if (unsaved.has(form)) save(form, {typing: form.contains(event.relatedTarget)});
    });
  }
  form.addEventListener("submit", async event => {
    event.preventDefault();
    if (form.matches(".reload")) {
      form.querySelector("output").textContent = main.dataset.busy;
      if (await save(form, {submitter: event.submitter})) location.reload();
      return;
    }
    // Move on at once, or a quick typist's next keys would land in this copy.
    const next = marking[marking.indexOf(form) + 1];
    if (marking.includes(form)) next ? goTo(next) : document.querySelector("#next").focus();
    if (!await save(form)) {
      if (marking.includes(form)) goTo(form);
    } else if (form.matches(".marking")) {
      remember(form);
    }
  });
}

for (const form of marking) form.addEventListener("focusin", () => current = form);
reusable?.addEventListener("click", event => reuse(event.target.closest("button")));

document.addEventListener("keydown", event => {
  if (!current?.contains(event.target) || event.ctrlKey || event.metaKey) return;
  // By the key's place, since a French keyboard needs Shift for digits.
  const digit = event.altKey && /^Digit([1-9])$/.exec(event.code);
  const step = event.target.name === "points" && {ArrowDown: 1, ArrowUp: -1}[event.key];
  if (digit) reuse(reusable.children[digit[1] - 1]?.firstChild);
  else if (step) goTo(marking[marking.indexOf(current) + step]);
  else return;
  event.preventDefault();
});

addEventListener("beforeunload", event => {
  for (const form of unsaved.keys()) send(form, contentOf(form));
  if ([...unsaved.keys()].some(form => form.matches(".refused"))) event.preventDefault();
});

function showDefinition(listing) {
  listing.scrollTop = listing.querySelector(".alike")?.offsetTop ?? 0;
}

for (const listing of document.querySelectorAll(".listing")) {
  listing.parentElement.addEventListener("toggle", () => showDefinition(listing));
  if (listing.parentElement.open) showDefinition(listing);
}

goTo(document.querySelector(".copy.waiting form"));
