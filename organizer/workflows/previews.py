"""Pictures of documents."""

from organizer.files.previews import first_pages as first_pages
