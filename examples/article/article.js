const speed = document.getElementById('speed');

speed.addEventListener('input', () => {
  document.getElementById('square').setFile('speed.i', `kSpeed .assign ${speed.value}\n`);
});
