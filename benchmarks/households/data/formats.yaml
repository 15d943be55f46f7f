# Folder names that an ending alone makes fair. Sorting by extension uses the first.
Documents: pdf docx rtf txt
Spreadsheets: xlsx csv
Presentations: pptx
Notes, Documents: md
Web Pages, Saved Pages, Documents: html
Emails, Mail, Messages, Documents: eml
E-books: epub
Images, Pictures: jpg jpeg png gif webp svg
Music, Audio: mp3 flac
Videos: mp4 mov
Installers: exe msi dmg pkg deb apk appimage iso
Archives: zip gz 7z
Fonts: ttf otf
Code: py c sh pl json
Calendar: ics
Torrents: torrent
