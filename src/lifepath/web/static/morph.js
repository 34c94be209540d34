// Bring part of the page into line with a newer copy, keeping the focus, open folds and typed text.

const alike = (old, fresh) =>
  old.nodeName === fresh.nodeName &&
  old.id === fresh.id &&
  (!old.matches?.("input, option") || identity(old) === identity(fresh));

const identity = (node) =>
  node.matches("option, [type=checkbox]") ? node.getAttribute("value") : node.name;

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.isEqualNode(fresh)) return;
  for (const { name } of [...old.attributes]) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  let here = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const match = child.id ? [...old.children].find((each) => each.id === child.id) : here;
    if (match && alike(match, child)) {
      while (here && here !== match) here = discard(here);
      morph(match, child);
      here = match.nextSibling;
    } else {
      if (child.matches?.(".event, .chapter")) child.classList.add("arrived");
      old.insertBefore(child, here);
      if (here && !here.id) here = discard(here);
    }
  }
  while (here) here = discard(here);
}

function discard(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
