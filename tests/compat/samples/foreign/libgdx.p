jet
- Delay -
active: false
- Duration -
lowMin: 5000
lowMax: 5000
- Count -
min: 0
max: 100
- Emission -
lowMin: 0
lowMax: 0
highMin: 10
highMax: 10
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Life -
lowMin: 0
lowMax: 0
highMin: 2000
highMax: 2000
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Life Offset -
active: false
- X Offset -
active: false
- Y Offset -
active: false
- Spawn Shape -
shape: point
- Spawn Width -
lowMin: 0
lowMax: 0
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Spawn Height -
lowMin: 0
lowMax: 0
highMin: 0
highMax: 0
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- X Scale -
lowMin: 0
lowMax: 0
highMin: 10
highMax: 10
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Y Scale -
active: false
- Velocity -
active: true
lowMin: 0
lowMax: 0
highMin: 100
highMax: 100
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Angle -
active: true
lowMin: 0
lowMax: 0
highMin: 90
highMax: 90
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Rotation -
active: false
- Wind -
active: false
- Gravity -
active: false
- Tint -
colorsCount: 3
colors0: 1
colors1: 1
colors2: 1
timelineCount: 1
timeline0: 0
- Transparency -
lowMin: 0
lowMax: 0
highMin: 1
highMax: 1
relative: false
scalingCount: 1
scaling0: 1
timelineCount: 1
timeline0: 0
- Options -
attached: false
continuous: true
aligned: false
additive: false
behind: false
- Image Paths -
red.png
