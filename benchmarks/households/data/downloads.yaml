# Model-written. {nK} is a number of K digits, {hex} a random name, {iso} and {ymd} the file's date.
useless: ["scan{z4}", "{n4}-{n4}", "document({n1})", "download ({n1})", "{hex}", "Untitled {n2}", "{ymd}_{n4}", "doc{n5}", "attachment-{n2}"]
scanned: ["scan{z4}", "Scan {n3}", "img{n3}", "CCF_{z4}", "{n4}-{n4}"]

# How many, fair names, and file names. The ending decides what is in the file.
plain:
  - [16, "@installer", [setup_x64.exe, "NoteHarbor-Setup-{n1}.{n1}.exe", "MeetlyInstaller ({n1}).exe", "PixelForge-{n1}.{n2}.dmg", "tunebox-{n1}.0-x64.msi", "Draftwell-{n1}.{n1}-x86_64.AppImage", "printer_driver_{n4}.exe", "VPNClient.pkg", "app-release.apk"]]
  - [2, "@installer, Disk Images, ISO, Operating Systems", ["tinyos-{n2}.04-desktop-amd64.iso"]]
  - [12, "@archive", ["files ({n1}).zip", "drive-download-{ymd}T{n4}Z-001.zip", "attachments.zip", "backup_{iso}.tar.gz", "transfer_{hex}.zip", "assets-v{n1}.zip", "old-stuff.7z"]]
  - [16, "@screenshot", ["Screenshot {iso} at 10.{n2}.12.png", "Screenshot_{ymd}-1{n5}.png", "Screenshot ({n3}).png", "Screen Shot {iso} at 9.41.{n2} AM.png", "Bildschirmfoto {iso} um 18.02.11.png"]]
  - [12, "@photo, WhatsApp, Signal, Telegram, Messenger, Messages, Chat, Received", ["WhatsApp Image {iso} at 19.{n2}.05.jpeg", "IMG-{ymd}-WA{z4}.jpg", "signal-{iso}-1{n5}.jpg", "photo_{iso}_12-30-{n2}.jpg"]]
  - [10, "@graphic, Photos", ["{hex}.jpg", "images ({n1}).jpeg", "unnamed.webp", "hero-banner-1200x630.webp", "giphy.gif", "maxresdefault.jpg", "sofa-green-large.jpg"]]
  - [7, "@video, Photos, Camera, Home Videos, WhatsApp", ["VID_{ymd}_1{n5}.mp4", "WhatsApp Video {iso} at 20.11.{n2}.mp4", "IMG_{n4}.MOV"]]
  - [4, "@video", ["videoplayback.mp4", "webinar_recording_1080p.mp4", "How to fix a dripping tap.mp4", "GMT{ymd}-Recording.mp4"]]
  - [2, "@audio, Recordings, Podcasts, Voice Memos", ["episode-{n3}.mp3", "Voice {n3}.mp3"]]
  - [3, "Torrents, @installer", ["tinyos-{n2}.10-amd64.iso.torrent", "{hex}.torrent"]]
  - [4, "@calendar", [invite.ics, "event ({n1}).ics", "meeting-{n5}.ics"]]
  - [4, "@code, @sheet, Config, Configuration, JSON", ["response ({n1}).json", "config.json"]]

# How many, fair names, the largest size, and where Debian keeps them.
real:
  - [9, "@font, DejaVu", 800000, ["usr/share/fonts/*/*/*.?tf"]]
  - [5, "@installer, Debian, Linux", 200000, [var/cache/apt/archives/*.deb]]
  - [8, "@graphic, Icons, Logos", 100000, [usr/share/icons/*/48x48/*/*.png, usr/share/icons/*/scalable/*/*.svg]]
  - [5, "@code, Python", 40000, ["usr/lib/python3*/[a-z]*.py"]]
  - [5, "@code, C, Shell, Perl", 40000, [usr/share/doc/*/examples/*.c, usr/share/doc/*/examples/*.sh, usr/share/doc/*/examples/*.pl]]
  - [5, "@manual, @document, @programming, Specifications, Libraries", 900000, [usr/share/doc/*/*.pdf, usr/share/doc/*/*.pdf.gz]]

# Artist, album, genre, format and tracks.
albums:
  - [The Paper Kestrels, Low Tide Radio, Rock, mp3, [Harbour Lights, Overdraft, Paper Moon Motel, Static, Northbound, Last Ferry]]
  - [The Paper Kestrels, Winter Engines, Rock, mp3, [Cold Start, Salt Road, Receipts, Thaw]]
  - [Velvet Meridian, Night Garden, Jazz, flac, [Blue Trellis, After Hours, Moth Waltz, Slow Rain, Dawn]]
  - [Orbital Laundry, Spin Cycle, Electronic, mp3, [Rinse, Python, Zero Gravity, Lint, Tumble]]
  - [Los Faroles Verdes, Calle Sur, Latin, mp3, [Madrugada, La Plaza]]

# Photos, days, position and fair names.
events:
  - [13, 4, [38.571, -7.909], "Évora, Portugal, Alentejo, @travel"]
  - [10, 3, [53.959, -1.082], "York, England, United Kingdom, UK, Yorkshire, @travel"]
  - [9, 2, [44.058, -121.315], "Bend, Oregon, United States, USA, @travel"]
  - [7, 1, [47.996, 7.850], "Freiburg, Freiburg im Breisgau, Germany, @travel"]
  - [6, 1, null, ""]

# Fair names, then for each text its file name, its title and how it opens.
texts:
  "@article, @science, Astronomy, Astrophysics, Space, Physics, Planets":
    - ["2{n3}.0{n4}v2.pdf", Transit timing of two warm sub-Neptunes, "Abstract. We present photometry of a nearby M dwarf and derive planetary masses from orbital resonance. Both planets likely keep hydrogen atmospheres. 1 Introduction. Space telescopes have found thousands of exoplanets."]
    - [fulltext.pdf, Star formation in dwarf galaxies, "Abstract. Radio observations of 40 galaxies show that supernova feedback expels cold gas and slows the birth of stars. We compare with dark matter simulations."]
    - [Why the Moon is drifting away.html, Why the Moon is drifting away, "Tides slow the Earth's spin and lift the lunar orbit by four centimetres a year. One day there will be no total eclipses, astronomers say."]
    - ["aa{n5}.pdf", Dust in the tails of long-period comets, "Abstract. Spectra taken near perihelion reveal silicate grains from the early solar system. We discuss their origin in the outer disc."]
  "@article, @science, @computing, Machine Learning, AI, Artificial Intelligence, Deep Learning, Neural Networks, Data Science":
    - ["2{n3}.1{n4}.pdf", Sparse attention for long documents, "Abstract. We propose a transformer whose cost grows linearly with length. On three benchmarks it matches dense language models with half the training compute."]
    - [paper.pdf, Label noise in image classifiers, "Abstract. Deep neural networks memorise wrong labels late in training. We study early stopping and a robust loss, and report accuracy on held-out data."]
    - ["main ({n1}).pdf", Offline reinforcement learning with few rewards, "Abstract. An agent learns a policy from logged trajectories. Our method regularises the value network and outperforms strong baselines."]
    - [gradient-descent-notes.docx, Notes on gradient descent, "The learning rate scales each update to the weights. Backpropagation gives the gradient of the loss, and dropout limits overfitting."]
  "@article, History, Humanities, Archaeology, Medieval, Middle Ages, Ancient History":
    - ["{n4}{n4}.pdf", Wool and the medieval port, "Customs rolls of the fourteenth century show how merchants and monasteries financed the king's wars. After the plague the guilds lost their hold on trade."]
    - [roman_roads.pdf, Roads of the Roman frontier, "Excavated milestones and forts show how the legions supplied the edge of the empire in the second century."]
    - [The siege that ended a dynasty.html, The siege that ended a dynasty, "In 1453 cannon broke walls that had stood for a thousand years. Historians still argue over the empire's last days."]
  "@article, @science, Climate, Climate Change, Environment, Ecology, Earth Science, Nature":
    - ["1-s2.0-S{n5}{n5}-main.pdf", Carbon loss from drained peatland, "Abstract. We measured greenhouse gas emissions at twelve bogs. Rewetting cut carbon dioxide losses, and restored habitat within five years."]
    - [report_final.pdf, Sea level and coastal wetlands, "Summary. Under two degrees of global warming, a third of salt marsh may drown by 2100. Adaptation needs room for ecosystems to move inland."]
    - ["s{n5}-0{n2}.pdf", Glacier retreat in a warming climate, "Abstract. Satellite records show that ice loss has doubled since 2000, as summer temperatures rose and snowfall declined."]
  "@book, Fiction, Novels, Literature":
    - [the-salt-orchard.epub, The Salt Orchard, "Chapter One. The letter came on the morning the boats stayed in, and she did not open it until dark."]
    - ["pg{n5}.epub", A Winter at the Lighthouse, "Chapter I. I was in my nineteenth year when my uncle sent for me."]
    - [Dead_Reckoning_Bay.epub, Dead Reckoning Bay, "The inspector had seen the body before the tide took it. Nobody in the village believed him."]
    - [book.epub, The Last Relay, "The ship woke its captain eleven years early."]
  "@book, @food, Baking, Cookbooks, Bread":
    - [everyday-bread.epub, Everyday Bread, "Flour, water, salt and time. This book teaches you to knead, prove and bake."]
  "@book, @programming, Databases, SQL":
    - [practical_sql_2e.epub, Practical Queries, "A table holds rows, and SQL asks questions of them. We begin with SELECT and go on to joins and indexes."]
  "@slides, Work, Business, Meetings, Management, Marketing, Sales, Projects":
    - [Q3 review FINAL v2.pptx, Third quarter review, "Revenue up 8%. Churn is flat. Pipeline by region. Priorities for next quarter."]
    - [Presentation1.pptx, Project kickoff, "Goals and scope. Milestones. Risks and owners. Next steps."]
    - ["deck ({n1}).pptx", Spring campaign, "Target audience. Brand message. Channels and spend. How we measure it."]
  "@slides, @science, Biology, Education, Lectures, Courses, School":
    - [Lecture07.pptx, "Lecture 7: cell division", "Mitosis and meiosis. Chromosomes and DNA replication. Reading for the exam."]
  "@sheet, Exports, Weather, Datasets":
    - [2026_09_export.csv, station | date | rain_mm | temp_c, "N1 | 2026-09-01 | 4 | 17. N1 | 2026-09-02 | 0 | 19. N2 | 2026-09-01 | 7 | 15"]
  "@sheet, @sport, Running, Health, Exports":
    - [activities.csv, Activity | Distance km | Pace | Heart rate, "Run | 5 | 5:40 | 152. Ride | 31 | 2:20 | 131. Run | 10 | 5:58 | 149"]
  "@mail, Newsletters, @garden":
    - [This month on the plot.eml, This month on the plot, "Sow broad beans, lift the dahlias and mulch the beds. You get this newsletter as a member of the allotment society. Unsubscribe."]
  "@mail, Personal, Family, Friends":
    - [Re_ Saturday.eml, "Re: Saturday", "Lovely, we will come about four and bring the children. Shall I bring anything?"]

# Files cut short or empty, which only their names can place.
damaged:
  - [invoice_march.pdf, "@invoice, @document"]
  - [holiday-photos.zip, "@archive, @photo"]
  - [IMG_4410.jpg, "@photo"]
  - [CV final.docx, "@cv, @document"]
  - [movie.mp4.crdownload, "@video, Incomplete, Partial, Unfinished, Downloads, Temporary"]
