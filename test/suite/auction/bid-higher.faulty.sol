pragma solidity >=0.4.24 <0.6.0;

contract CharityAuction {
    address public charity;
    uint public closingTime;
    address public highestBidder;
    uint public highestBid;
    bool public paidOut;
    mapping(address => uint) owed;

    event NewBid(address bidder, uint amount);

    constructor() public {
        charity = msg.sender;
        closingTime = now + 7 days;
    }

    function bid() public payable {
        require(now < closingTime && msg.sender != charity);
        require(msg.value >= highestBid);
        owed[highestBidder] += highestBid;
        highestBidder = msg.sender;
        highestBid = msg.value;
        emit NewBid(msg.sender, msg.value);
    }

    function reclaim() public {
        uint amount = owed[msg.sender];
        owed[msg.sender] = 0;
        msg.sender.transfer(amount);
    }

    function end() public {
        require(msg.sender == charity && now >= closingTime && !paidOut);
        paidOut = true;
        msg.sender.transfer(highestBid);
    }
}
