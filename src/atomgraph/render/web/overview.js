// An open row can be taller than the screen, so it also closes from its foot.
document.addEventListener("click", ({ target }) => {
  if (!target.matches(".close")) return;
  const row = target.closest("details");
  row.open = false;
  row.querySelector("summary").focus();
});
