const table = document.querySelector("table"), headings = [...table.tHead.rows[0].cells];
const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });
headings.forEach((heading, column) => heading.addEventListener("click", () => {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const text = (body) => body.rows[0].cells[column].textContent;
  headings.forEach((other) => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  table.append(...[...table.tBodies].sort((a, b) => sign * compare(text(a), text(b))));
}));
