// Each device is this page again in a frame, so that it has its own size, styles and keyboard.

import(window.frameElement ? "./device.js" : "./bench.js");

export {};
