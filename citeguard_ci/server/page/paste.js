const find = (selector) => document.querySelector(selector);

async function fetchReport() {
  const reply = await fetch("api/check", {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      Accept: "text/html",
      ...(find("#token").value && { Authorization: `Bearer ${find("#token").value}` }),
    },
    body: JSON.stringify({ text: find("#text").value, name: find("#name").value }),
  });
  if (reply.ok) return reply.text();
  const explained = reply.headers.get("Content-Type") === "application/json";
  throw new Error(explained ? (await reply.json()).detail : `The server answered ${reply.status}.`);
}

find("form").addEventListener("submit", async (event) => {
  event.preventDefault();
  // The last report must not pass for this text's.
  find("iframe").hidden = find("button").disabled = true;
  find("#status").textContent = "Reading the sources…";
  try {
    // Sources open in a tab of their own, since the policy lets the frame load nothing.
    find("iframe").srcdoc = (await fetchReport()).replace("<head>", '<head><base target="_blank">');
    find("iframe").hidden = false;
    find("#status").textContent = "";
  } catch (error) {
    find("#status").textContent = `Not checked. ${error.message}`;
  } finally {
    find("button").disabled = false;
  }
});
