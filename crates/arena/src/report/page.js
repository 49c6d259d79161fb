/** @type {string[]} The lines that all pictures are put together from. */
const shapes = JSON.parse(document.getElementById("shapes")?.textContent ?? "[]");
const tasks = /** @type {HTMLDetailsElement[]} */ ([...document.querySelectorAll(".task")]);
const filter = /** @type {HTMLInputElement} */ (document.getElementById("filter"));

/** @param {HTMLDetailsElement} task */
function drawPictures(task) {
  for (const image of task.querySelectorAll("img")) {
    const lines = (image.dataset.lines ?? "").split(" ").map((number) => shapes[Number(number)]);
    image.src = `data:image/svg+xml,${encodeURIComponent(lines.join("\n"))}`;
  }
}

for (const task of tasks) {
  task.addEventListener("toggle", () => drawPictures(task), { once: true });
}

filter.addEventListener("input", () => {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const task of tasks) {
    const about =
      task.querySelector("summary")?.textContent?.toLowerCase() + (task.querySelector(".wrong") ? " wrong" : "");
    task.hidden = !words.every((word) => about.includes(word));
  }
});
