// Shows the shot that the slider points at, with its numbers.

const byId = (id) => document.getElementById(id);
const frames = JSON.parse(byId("frames").textContent);
const shots = document.querySelectorAll(".shot");

function show() {
  const chosen = byId("speed").valueAsNumber;
  const { speed, caption, numbers } = frames[chosen];
  shots.forEach((shot, index) => shot.setAttribute("display", index === chosen ? "inline" : "none"));
  byId("reading").textContent = speed;
  byId("speed").setAttribute("aria-valuetext", speed);
  byId("caption").textContent = caption;
  byId("numbers").replaceChildren();
  for (const [name, value] of Object.entries(numbers)) {
    const row = byId("numbers").insertRow();
    row.insertCell().textContent = name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
    row.insertCell().textContent = value;
  }
}

byId("speed").oninput = show;
show();
