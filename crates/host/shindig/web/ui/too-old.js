// Tells a browser that is too old for the pages so. It must parse anywhere, so it is plain ES5.

(function () {
  var supports = window.CSS && CSS.supports;
  // Of all that the pages need, these came last: the first to Firefox, the second to Safari.
  if (supports && supports("selector(:has(a))") && supports("container-type", "size")) return;

  var message = document.createElement("p");
  message.setAttribute("role", "alert");
  message.textContent =
    "This browser is too old for Shindig, which needs Chrome 105, Safari 16 (iOS 16), " +
    "Firefox 121 or later. Update it, or open this address on another device.";
  message.style.cssText =
    "max-width: 30em; margin: 2em auto; padding: 1em; font: 1.5em/1.4 sans-serif; " +
    "color: #000; background: #fff";
  document.body.textContent = "";
  document.body.appendChild(message);
  // The page's modules are next in line.
  window.stop();
})();
