// The map works as plain links. This adds the arrow keys, which go to the nearest world that way.
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS = 2.5; // how much further a step across the way counts than one along it

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!WAYS[key] || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // Choosing a world moves the focus to its panel, and the arrows lead back from there.
  const from = target.id === "result" ? document.querySelector(".hexes [aria-current]") : target.closest(".hexes a");
  if (!from) return;
  event.preventDefault();
  const [right, down] = WAYS[key];
  let [nearest, least] = [from, Infinity];
  for (const world of document.querySelectorAll(".hexes a")) {
    const [x, y] = [world.dataset.x - from.dataset.x, world.dataset.y - from.dataset.y];
    const along = x * right + y * down;
    const distance = along + SIDEWAYS * Math.abs(x * down + y * right);
    if (along > 0 && distance < least) [nearest, least] = [world, distance];
  }
  nearest.focus();
});
