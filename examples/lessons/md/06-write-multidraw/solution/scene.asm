segments = 8
cameraX = 1000
cameraY = 300
