# Model-written sets of folder names that are fair for a kind of file. "@name" takes in another set.
# Case, accents and plurals do not matter.
document: Documents, Docs, Papers, Paperwork
paperwork: "@document, Personal, Everyday Life, Household, Admin, Records, Letters, Correspondence, Dokumente"
money: Finance, Financial, Money, Personal Finance, Accounts, Accounting, Finanzen
invoice: "@money, Invoices, Bills, Billing, Expenses, Payments, Purchases, Rechnungen, Factures"
bill: "@invoice, Utilities, Utility, Home, House, Housing, Household Bills"
energy: Energy, Electricity, Gas, Power, Strom
phone: Phone, Mobile, Telephone, Telecom, Telecommunications, Internet, Broadband, Subscriptions
receipt: "@money, Receipts, Purchases, Shopping, Orders, Expenses, Payments, Invoices"
bank: "@money, Bank, Banking, Statements, Transactions, Kontoauszüge"
work: Work, Employment, Jobs, Career, Employer
payslip: "@money, @work, Payslips, Pay Slips, Pay Stubs, Paychecks, Pay, Payroll, Salary, Wages, Income, Earnings"
tax: "@money, Taxes, Taxation, Tax Returns, Income Tax, Tax Forms, Steuern, Impôts"
insurance: "@money, Insurance, Policies, Versicherung, Assurance"
travel: Travel, Trips, Holidays, Vacations, Bookings, Reservations, Itineraries, Tourism
health: Health, Medical, Medicine, Healthcare, Health Care, Doctors
contract: Contracts, Agreements, Legal, Verträge
manual: Manuals, User Manuals, Guides, User Guides, Instructions, Handbooks, Documentation, Reference
appliance: Appliances, Devices, Products, Equipment, Electronics, Home
warranty: Warranties, Guarantees, Purchases, @appliance
career: "@work, Job Applications, Applications, Job Search, Job Hunting"
cv: "@career, CVs, Resumes, Curriculum Vitae"
food: Food, Cooking, Cookery, Kitchen, Recipes, Cuisine, Meals, Food and Drink
school: School, Education, Children, Kids, Family
car: Car, Vehicles, Auto, Automotive, Automobiles, Motoring, Motor, Transport
pension: "@money, Pensions, Retirement, Investments, Investing, Savings"
home: Home, House, Housing, Property, Real Estate
rent: "@home, Rent, Rental, Renting, Tenancy, Lease, Apartment, Flat, Landlord"
software: Software, Programs, Applications, Apps
installer: "@software, Installers, Setup, Packages, Executables"
archive: Archives, Compressed, Zip, Zip Files
font: Fonts, Design, Typefaces, Typography
computing: Computing, Computers, Technology, Tech, IT, Software, Computer Science
programming: "@computing, Programming, Development, Coding, Code, Software Development, Software Engineering"
code: "@programming, Source Code, Source, Scripts"
image: Images, Pictures, Media
photo: "@image, Photos, Photographs, Photography, Camera, Events"
screenshot: "@image, Screenshots, Screen Captures"
graphic: "@image, Graphics, Design, Web Images, Saved Images"
audio: Audio, Media
music: "@audio, Entertainment, Music, Songs, Albums, Artists"
video: Videos, Entertainment, Media, Movies, Clips
book: "@document, Books, E-books, Ebooks, Reading, Library"
calendar: Calendar, Events, Invitations, Invites, Appointments, Calendar Events
mail: Email, E-mail, Mail, Messages, Correspondence
article: "@document, Articles, Reading, Research, Publications, Research Papers"
science: Science, Natural Science
slides: "@document, Presentations, Slides, Slide Decks"
sheet: "@document, Spreadsheets, Data, Tables, Sheets"
damaged: Damaged, Unreadable, Broken, Corrupt
garden: Garden, Gardening, Plants, Horticulture
sport: Sport, Fitness, Exercise, Training, Workouts
