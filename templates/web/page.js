// What every script needs: elements, and the server. Text always goes in as text, never as markup.

export const byId = id => document.getElementById(id);

const flatten = children => children.flat(Infinity).filter(child => child || child === 0);

// make("p.item.alert", "words", otherElement). Children that are false, null or "" are left out.
export function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...flatten(children));
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...flatten(children));
}

export function button(label, action) {
  return Object.assign(make("button", label), {type: "button", onclick: action});
}

export function closeButton(action) {
  return Object.assign(button("×", action), {className: "close", ariaLabel: "Close"});
}

export const address = (path, fields = {}) => `${path}?${new URLSearchParams(fields)}`;

async function call(url, options) {
  const response = await fetch(url, options).catch(() => {
    throw new Error("The server cannot be reached. Try again.");
  });
  if (response.status === 401) location.reload();
  if (!response.ok) throw Object.assign(new Error(await response.text()), {status: response.status});
  return response.json();
}

export const get = (path, fields) => call(address(path, fields));

export function post(path, fields) {
  const guard = document.querySelector("[name=guard]").value;
  return call(path, {method: "POST", body: new URLSearchParams({...fields, guard})});
}
