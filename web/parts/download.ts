export function isIphoneApp(): boolean {
  return 'standalone' in navigator && navigator.standalone === true;
}

/** Hands a file that the page has made to the player. */
export function download(file: File): void {
  // On an iPhone's home screen, a download covers the page with a preview that has no way back.
  if (isIphoneApp()) {
    // Closing the share sheet rejects, and is no failure.
    navigator.share({ files: [file] }).catch(() => {});
    return;
  }
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  // Safari reads the file only after the player has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
