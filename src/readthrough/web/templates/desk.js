"use strict";
{
  const MOST_BYTES = 100e6;
  const keepAt = document.querySelector("nav").dataset.keep;
  const closed = document.querySelector(".closed");

  // What is typed or ticked goes to the server as it happens, and comes back with the page.
  function keep(form, kept) {
    for (const [name, value] of Object.entries(kept)) {
      const field = form.elements.namedItem(name);
      if (field?.type === "checkbox") field.checked = true;
      else if (field && field.type !== "file") field.value = value;
    }
    const typed = () => Object.fromEntries([...new FormData(form)].filter(([, value]) => typeof value === "string"));
    let timer = null;
    let sent = typed();
    // Only what has changed, so as not to empty what another tab has typed.
    const send = (leaving) => {
      timer = clearTimeout(timer);
      const [before, body] = [sent, new FormData()];
      sent = typed();
      for (const name in { ...before, ...sent }) if (name === "form" || before[name] !== sent[name]) body.set(name, sent[name] ?? "");
      if (leaving && navigator.sendBeacon(keepAt, body)) return;
      fetch(keepAt, { method: "POST", body }).then((reply) => reply.ok, () => false).then((ok) => {
        closed.hidden = ok;
        if (!ok) sent = before;
      });
    };
    document.addEventListener("input", (event) => {
      if (event.target.form === form) timer ??= setTimeout(send, 300);
    });
    document.addEventListener("visibilitychange", () => timer && send(true));
    window.addEventListener("submit", (event) => {
      if (event.target === form && !event.defaultPrevented) timer = clearTimeout(timer);
    });
  }

  // A double click sends once, and a button that would pass over what is typed asks first.
  let sentAt = -Infinity;
  document.addEventListener("submit", (event) => {
    const said = event.target.elements.said;
    const unused = event.submitter?.formNoValidate && said?.value.trim() && said.value !== said.defaultValue;
    if (event.timeStamp - sentAt < 2000 || (unused && !confirm("Go on without sending what you typed?"))) event.preventDefault();
    else if (event.submitter?.value !== "download" && !("downloads" in event.target.dataset)) sentAt = event.timeStamp;
  });

  // Enter on a choice would press the form's first button, and so save or start something unasked.
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("[type=radio], [type=checkbox]")) event.preventDefault();
  });

  // A draft comes one way at a time: the latest one given empties the others.
  function takeDrafts(zone) {
    const fields = [...zone.querySelectorAll("input, textarea, select")];
    const [file, text] = fields;
    const chose = (field) => {
      if (field !== text && text.value.trim() && !confirm("Use that in place of the text that you pasted?")) field = text;
      for (const other of fields) if (other !== field) other.value = "";
      file.setCustomValidity(file.files[0]?.size > MOST_BYTES ? "That file is over the limit of 100 MB." : "");
      file.reportValidity();
    };
    zone.addEventListener("input", (event) => event.target.value && chose(event.target));
    // Anywhere on the page, or a near miss would make the browser leave it for the file.
    for (const name of ["dragover", "dragleave", "drop"]) {
      document.addEventListener(name, (event) => {
        if (!event.dataTransfer.types.includes("Files") || event.target.matches?.("[type=file]:not([name=file])")) return;
        event.preventDefault();
        zone.classList.toggle("over", name === "dragover");
        if (name !== "drop") return;
        const one = new DataTransfer();
        one.items.add(event.dataTransfer.files[0]);
        file.files = one.files;
        zone.closest("details")?.setAttribute("open", "");
        file.dispatchEvent(new Event("input", { bubbles: true }));
      });
    }
  }

  async function follow(part, shown) {
    try {
      const { done, html } = await (await fetch(part.dataset.follow)).json();
      if (done) return location.reload();
      if (html !== shown) part.innerHTML = html;
      setTimeout(follow, 400, part, html);
    } catch {
      part.textContent = "The desk has closed. Every answer so far is kept: open it again to go on.";
    }
  }

  // Only the pane scrolls, so that the coach stays in view.
  function showInSource(id) {
    const passage = document.getElementById(id);
    const pane = passage.closest(".source");
    pane.scrollTop += passage.getBoundingClientRect().top - pane.getBoundingClientRect().top - 24;
    return passage;
  }

  for (const name of document.querySelectorAll("[data-kept]")) keep(name.form, JSON.parse(name.dataset.kept));
  for (const zone of document.querySelectorAll(".drop")) takeDrafts(zone);
  for (const part of document.querySelectorAll("[data-follow]")) follow(part);
  document.querySelector("[data-back]")?.addEventListener("click", () => history.back());

  const source = document.querySelector(".source");
  if (source) {
    if (source.dataset.opensAt) showInSource(source.dataset.opensAt);
    document.getElementById("now").scrollIntoView();
    for (const link of document.querySelectorAll('.coach a[href^="#source-"]')) {
      link.addEventListener("click", (event) => {
        event.preventDefault();
        source.querySelector(".sent-to")?.classList.remove("sent-to");
        const passage = showInSource(link.hash.slice(1));
        passage.classList.add("sent-to");
        passage.focus({ preventScroll: true });
      });
    }
  }
}
