pragma solidity >=0.7.0 <0.9.0;

contract BillboardAuction {
    address payable public landlord;
    address payable public tenant;
    uint256 public rent;
    uint256 public biddingEnds;
    string public slogan;
    bool public leased;

    constructor() {
        landlord = payable(msg.sender);
        biddingEnds = block.timestamp + 1 days;
    }

    function bid(string calldata text) external payable {
        require(block.timestamp < biddingEnds && msg.sender != landlord);
        require(msg.value > rent);
        slogan = text;
        takeLead();
    }

    function takeLead() private {
        tenant = payable(msg.sender);
        rent = msg.value;
    }

    function lease() external {
        require(block.timestamp >= biddingEnds && !leased);
        leased = true;
        landlord.transfer(rent);
    }
}
